"""The menu bar, after the Campaign menu's own commands."""

from PySide6.QtGui import QAction

from gui.shell.main_window import MainWindow
from gui.shell.menus import (
    checks,
    climbing,
    crafting,
    edit,
    exchange,
    help,
    play,
    players,
    printing,
    view,
)


def install(window: MainWindow) -> None:
    for menu in (
        exchange,
        printing,
        edit,
        play,
        checks,
        climbing,
        crafting,
        view,
        players,
        help,
    ):
        menu.install(window)
    window.commands.separate("Campaign")
    leave = window.commands.add("Campaign", "Quit", window.close, "Ctrl+Q", needs=None)
    leave.setMenuRole(QAction.MenuRole.QuitRole)
    window.commands.follow(window.campaign_is_open)
