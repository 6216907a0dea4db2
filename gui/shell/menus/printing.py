"""Printing."""

from functools import partial

from engine.state.settings import RuleSets
from gui.shell.main_window import MainWindow

_SUBJECT_OF_TAB = {
    "Character": "Character sheet",
    "Climbing": "Climb",
    "Crafting": "Crafting ledger",
}


def install(window: MainWindow) -> None:
    commands = window.commands
    commands.add("Campaign", "Print or save as PDF…", partial(_print, window), "Ctrl+P")
    menu = commands.menus["Campaign"].addMenu("Print")
    for text, subject, needs in (
        ("a character sheet", "Character sheet", RuleSets.BOTH),
        ("the party summary", "Party summary", RuleSets.BOTH),
        ("the crafting ledger", "Crafting ledger", RuleSets.ADND),
        ("the climb", "Climb", RuleSets.ADND),
    ):
        commands.add(menu, f"Print {text}…", partial(_print, window, subject), needs=needs)


def _print(window: MainWindow, subject: str = "") -> None:
    from gui.files.printing.dialog import PrintDialog

    dialog = window.side_window("print", partial(PrintDialog, window))
    assert isinstance(dialog, PrintDialog)
    dialog.offer(subject or _SUBJECT_OF_TAB.get(window.tabs.title, "Party summary"))
