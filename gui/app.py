"""The running application: the window, wired to its data folder."""

import sys
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import resources
from engine.version import __version__
from gui.campaigns.keeper import Keeper
from gui.main_window import MainWindow
from gui.menus import bar
from gui.preferences import load_preferences


def build_window(data_dir: Path, path: Path | None = None, *, demo: bool = False) -> Keeper:
    """The real window, as `.window` and not yet shown, on this file, the sample or the last one."""
    window = MainWindow(load_preferences(data_dir))
    keeper = Keeper(window, data_dir)

    def may_close() -> bool:
        keeper.release()
        keeper.remember()
        return True

    window.may_close = may_close
    bar.install(window)
    if path:
        keeper.open(path)
    elif demo or not window.preferences.recent:
        keeper.open_sample()
    else:
        keeper.open(Path(window.preferences.recent[0]))
    return keeper


def run(data_dir: Path, path: Path | None, *, demo: bool, screenshots: Path | None) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Oakheart")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("oakheart")
    app.setWindowIcon(QIcon(str(resources.path("icons/oakheart.svg"))))
    window = build_window(data_dir, path, demo=demo).window
    window.show()
    if screenshots is None:
        return app.exec()
    from gui.screenshots import write_screenshots

    write_screenshots(window, screenshots)
    window.close()
    return 0
