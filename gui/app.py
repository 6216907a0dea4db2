"""The running application: the window, wired to its data folder."""

import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import resources
from engine.errors import Invalid
from engine.storage.reading import cause_of
from engine.version import __version__
from gui.campaigns import command
from gui.campaigns.alerts import Alerts
from gui.campaigns.crashes import Crashes
from gui.campaigns.keeper import Keeper
from gui.main_window import MainWindow
from gui.menus import bar, campaign
from gui.preferences import load_preferences
from gui.warm_up import WarmUp

_AFTER_THE_START_MS = 100
_NO_DISPLAY = (
    "Oakheart found no display that it can use. Start it from a desktop, or under xvfb-run. "
    "QT_DEBUG_PLUGINS=1 shows the details."
)


def build_window(
    data_dir: Path, path: Path | None = None, *, demo: bool = False, catch_errors: bool = False
) -> Keeper:
    """The real window, as `.window` and not yet shown, on this file, the sample or the last one."""
    keeper = _wired_window(data_dir)
    if catch_errors:
        Crashes(keeper).install()
    path = None if demo else path or keeper.last_path
    try:
        _open(keeper, path, demo)
    except Invalid as error:
        report = ("explain_refusal", keeper, path, error) if path else ("sample", keeper)
        QTimer.singleShot(0, keeper, partial(command, *report))
    if keeper.path is None:
        command("welcome", keeper)
    return keeper


def _wired_window(data_dir: Path) -> Keeper:
    window = MainWindow(load_preferences(data_dir))
    keeper = Keeper(window, data_dir)
    Alerts(keeper)
    WarmUp(window)
    campaign.install(keeper)
    bar.install(window)
    window.may_close = partial(_may_close, keeper)
    return keeper


def _open(keeper: Keeper, path: Path | None, demo: bool) -> None:
    if path:
        keeper.open(path)
    elif demo:
        keeper.open_sample()


def _may_close(keeper: Keeper) -> bool:
    if not keeper.autosave.flush():
        command("leave", keeper, partial(_close_anyway, keeper))
        return False
    keeper.release()
    keeper.remember()
    return True


def _close_anyway(keeper: Keeper) -> None:
    keeper.release()
    # Once the dialog that asked has gone.
    QTimer.singleShot(0, keeper.window, keeper.window.close)


def _exit_instead_of_aborting(kind: QtMsgType, _: QMessageLogContext, text: str) -> None:
    """Qt's own account is left out: it blames a missing library whatever the cause."""
    if kind is QtMsgType.QtFatalMsg:
        from gui.system_libraries import missing_libraries_advice

        print(missing_libraries_advice() or _NO_DISPLAY, file=sys.stderr, flush=True)
        os._exit(1)


def _application() -> QApplication:
    if "QT_DEBUG_PLUGINS" not in os.environ:
        qInstallMessageHandler(_exit_instead_of_aborting)
    app = QApplication([*sys.argv[:1], "-style", "fusion"])
    qInstallMessageHandler(None)
    app.setApplicationName("Oakheart")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("oakheart")
    return app


def resume_collecting() -> None:
    # What the start has built stays for good, so no collection need ever walk through it.
    gc.freeze()
    # A large round makes thousands of records and no garbage.
    gc.set_threshold(20_000)
    gc.enable()


def run(data_dir: Path, path: Path | None, *, demo: bool) -> int:
    app = _application()
    keeper = build_window(data_dir, path, demo=demo, catch_errors=True)
    app.commitDataRequest.connect(lambda _: keeper.autosave.flush())
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: app.exit())
    keeper.window.show()
    icon = str(resources.path("icons/oakheart.svg"))
    QTimer.singleShot(_AFTER_THE_START_MS, app, lambda: app.setWindowIcon(QIcon(icon)))
    resume_collecting()
    status = app.exec()
    keeper.release()
    keeper.remember()
    return status


def run_for_screenshots(data_dir: Path, path: Path | None, folder: Path, *, demo: bool) -> int:
    """With no campaign to show, the sample stands in."""
    from gui.screenshots import write_screenshots

    gc.enable()
    _application()
    keeper = _wired_window(data_dir)
    path = None if demo else path or keeper.last_path
    try:
        _open(keeper, path, demo=True)
        keeper.window.show()
        write_screenshots(keeper.window, folder)
    except Invalid as error:
        sys.exit(f"{path}: {error}" if path else str(error))
    except OSError as error:
        sys.exit(f"{folder}: {cause_of(error)}")
    finally:
        keeper.release()
        keeper.remember()
    return 0
