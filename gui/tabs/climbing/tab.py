"""The Climbing tab."""

from engine.state.campaign import Campaign
from gui.widgets.view import View


class ClimbingTab(View):
    def refresh(self, campaign: Campaign) -> None:
        pass
