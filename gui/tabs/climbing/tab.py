"""The Climbing tab: a cliff, over the party or a calculator."""

from gui.session import Session
from gui.tabs.climbing.cliff import CliffCard
from gui.tabs.climbing.party import PartyPage
from gui.widgets.containers import Stack
from gui.widgets.pages import Page, Pages, lazily

_PAGES = (
    Page("Party", PartyPage, scrolls=False),
    Page("Odds", lazily("gui.tabs.climbing.odds", "OddsPage"), scrolls=False),
    Page("Calculator", lazily("gui.tabs.climbing.calculator", "CalculatorPage"), scrolls=False),
)


class ClimbingTab(Stack):
    def __init__(self, session: Session) -> None:
        self.cliff = CliffCard(session)
        self.pages = Pages(session, "Climbing pages", _PAGES)
        super().__init__(self.cliff, self.pages)
        self.body.setStretch(1, 1)
        self.setFocusProxy(self.cliff.height_ft)
