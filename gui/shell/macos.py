"""What macOS expects of an application, beyond what Qt does unasked."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFileOpenEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication

from gui.files.campaigns.manager import CampaignManager
from gui.shell.main_window import MainWindow


class MacApplication(QApplication):
    """Finder hands over a file as an event, where other systems put it on the command line."""

    file_opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def adapt(manager: CampaignManager) -> None:
    app, window = QApplication.instance(), manager.window
    assert isinstance(app, MacApplication)
    assert isinstance(window, MainWindow)
    app.file_opened.connect(partial(_open, manager))
    app.focusWindowChanged.connect(lambda _: _keep_keys_in(window))
    minimise = QShortcut(QKeySequence("Ctrl+M"), window, _minimise)
    minimise.setContext(Qt.ShortcutContext.ApplicationShortcut)


def _open(manager: CampaignManager, path: Path) -> None:
    from gui.files.campaigns import opening

    opening.open_file(manager, path)


def _keep_keys_in(window: MainWindow) -> None:
    """The menu bar at the top of the screen would take its keys from every window."""
    focused = QApplication.focusWindow()
    window.commands.release_keys(focused not in (None, window.windowHandle()))


def _minimise() -> None:
    if window := QApplication.activeWindow():
        window.showMinimized()
