"""The forecast of the fight, in a line under its table."""

from engine.state.campaign import Campaign
from gui.widgets.view import View


class ForecastSummary(View):
    def refresh(self, campaign: Campaign) -> None:
        pass
