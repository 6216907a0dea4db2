"""Commands of the Climbing tab."""

from functools import partial

from engine.state.settings import RuleSets
from gui.main_window import MainWindow


def install(window: MainWindow) -> None:
    add = partial(window.commands.add, "Play", needs=RuleSets.ADND)
    add("Roll the party's climb", partial(_climb, window), "Ctrl+L")
    add("Climbing calculator", partial(_turn_to, window, "Calculator"))


def _turn_to(window: MainWindow, title: str) -> None:
    from gui.tabs.climbing.tab import ClimbingTab

    if isinstance(tab := window.tabs.open("Climbing"), ClimbingTab):
        tab.open(title)
        tab.setFocus()


def _climb(window: MainWindow) -> None:
    from gui.tabs.climbing.party import PartyPage, roll_party

    _turn_to(window, "Party")
    if page := window.findChild(PartyPage):
        page.grid.setFocus()
    roll_party(window.session)
