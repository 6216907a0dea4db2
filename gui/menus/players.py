"""The players' screen."""

from gui.main_window import MainWindow


def install(window: MainWindow) -> None:
    pass
