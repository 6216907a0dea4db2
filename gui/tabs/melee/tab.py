"""The pages of the Melee tab."""

from gui.session import Session
from gui.tabs.melee.fight import FightPage
from gui.widgets.pages import Page, Pages, lazily

_PAGES = (
    Page("Fight", FightPage),
    Page("Odds", lazily("gui.tabs.melee.odds.page", "OddsPage")),
    Page("Encounters", lazily("gui.tabs.melee.encounters", "EncountersPage")),
)


class MeleeTab(Pages):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Melee pages", _PAGES)
        self._had_fighters = len(session.campaign.fight.fighters)
        session.changed.connect(self._follow_arrivals)

    def ask_for_fighters(self) -> None:
        if isinstance(page := self.open("Fight"), FightPage):
            page.arrivals.setFocus()

    def _follow_arrivals(self) -> None:
        count = len(self.session.campaign.fight.fighters)
        if count > self._had_fighters and self.title == "Encounters":
            self.open("Fight")
        self._had_fighters = count
