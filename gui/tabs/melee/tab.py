"""The pages of the Melee tab."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from engine.state.settings import RuleSets
from gui.session import Session
from gui.widgets.pages import Page, Pages, page

if TYPE_CHECKING:
    from gui.tabs.melee.fight import FightPage


@page("Fight")
def fight(session: Session) -> "FightPage":
    from gui.tabs.melee.fight import FightPage

    return FightPage(session)


@page("Odds")
def odds(session: Session) -> QWidget:
    from gui.tabs.melee.odds.page import OddsPage

    return OddsPage(session)


@page("Encounters")
def encounters(session: Session) -> QWidget:
    from gui.tabs.melee.encounters import EncountersPage

    return EncountersPage(session)


class MeleeTab(Pages):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Melee pages", (fight, odds, encounters))
        self._had_fighters = len(session.campaign.fight.fighters)
        session.changed.connect(self._follow_arrivals)

    def _follow_arrivals(self) -> None:
        count = len(self.session.campaign.fight.fighters)
        if count > self._had_fighters and self.current is encounters:
            self.open(fight)
        self._had_fighters = count


MELEE = Page("Melee", MeleeTab, RuleSets.STING, scrolls=False)
