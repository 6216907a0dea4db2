"""The Help menu and the command bar."""

from gui.main_window import MainWindow


def install(window: MainWindow) -> None:
    pass
