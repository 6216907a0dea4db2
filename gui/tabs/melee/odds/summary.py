"""The forecast of the fight, in a line under its table."""

from functools import partial

from engine.state.campaign import Campaign
from gui.delayed_job import DelayedJob
from gui.session import Session
from gui.tabs.melee.odds.headline import Headline
from gui.tabs.melee.odds.outlook import fight_inputs, look_ahead
from gui.widgets.containers import Card, stack
from gui.widgets.view import View

_NO_FIGHT = "Each side's chance shows here once two sides are in the fight."


class ForecastSummary(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._headline = Headline()
        self._job = DelayedJob(self, self._headline.show_outlook, self._headline.explain)
        stack(self, Card("", self._headline, fill=self._headline))

    def refresh(self, campaign: Campaign) -> None:
        if campaign.fight.fighters:
            self._job.ask(fight_inputs(campaign), partial(look_ahead, campaign))
        else:
            self._job.cancel()
            self._headline.explain(_NO_FIGHT)

    def forget(self) -> None:
        self._job.cancel()
        self._headline.explain("")
