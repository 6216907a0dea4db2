"""The Odds page."""

from engine.state.campaign import Campaign
from gui.widgets.view import View


class OddsPage(View):
    def refresh(self, campaign: Campaign) -> None:
        pass
