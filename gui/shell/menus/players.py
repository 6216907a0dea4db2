"""The players' screen."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from gui.shell.main_window import MainWindow


def install(window: MainWindow) -> None:
    show = partial(window.side_window, "players", partial(_build, window))
    window.commands.add("View", "Players' screen", show, "F11")


def _build(window: MainWindow) -> QWidget:
    from gui.windows.players_screen import PlayersScreen

    # With no parent, it neither stays above the GM's window nor minimises with it.
    screen = PlayersScreen(window.session)
    window.destroyed.connect(screen.deleteLater)
    if others := [each for each in QGuiApplication.screens() if each is not window.screen()]:
        screen.setGeometry(others[0].availableGeometry().adjusted(40, 40, -40, -40))
    return screen
