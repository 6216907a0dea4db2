"""The pages of the Climbing tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gui.session import Session
from gui.tabs.climbing.cliff import CliffCard
from gui.tabs.climbing.party import PartyPage
from gui.widgets.containers import Stack
from gui.widgets.pages import Page, Pages, lazily


def _under_the_cliff(build: Callable[[Session], QWidget], session: Session) -> QWidget:
    cliff, below = CliffCard(session), build(session)
    cliff.entered.connect(below.setFocus)
    page = Stack(cliff, below)
    page.body.setStretch(1, 1)
    page.setFocusProxy(cliff)
    return page


_ODDS = lazily("gui.tabs.climbing.odds", "OddsPage")
_PAGES = (
    Page("Party", partial(_under_the_cliff, PartyPage), scrolls=False),
    Page("Odds", partial(_under_the_cliff, _ODDS), scrolls=False),
    Page("Calculator", lazily("gui.tabs.climbing.calculator", "CalculatorPage"), scrolls=False),
)


class ClimbingTab(Pages):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Climbing pages", _PAGES)
