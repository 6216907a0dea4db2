"""Commands of the Climbing tab."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.state.settings import RuleSets
from gui.shell.main_window import MainWindow
from gui.widgets.pages import Pages


def install(window: MainWindow) -> None:
    add = partial(window.commands.add, "Play", needs=RuleSets.ADND)
    add("Roll the party's climb", partial(_climb, window), "Ctrl+L")
    add("Climbing calculator", partial(_turn_to, window, "Calculator"))


def _turn_to(window: MainWindow, title: str) -> QWidget | None:
    if not isinstance(tab := window.tabs.open("Climbing"), Pages):
        return None
    page = tab.open(title)
    tab.setFocus()
    return page


def _climb(window: MainWindow) -> None:
    from gui.tabs.climbing.party import PartyPage, roll_party

    if (page := _turn_to(window, "Party")) and (party := page.findChild(PartyPage)):
        party.grid.setFocus()
    roll_party(window.session)
