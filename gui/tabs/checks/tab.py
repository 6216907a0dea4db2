"""The Checks tab."""

from engine.state.campaign import Campaign
from gui.widgets.view import View


class ChecksTab(View):
    def refresh(self, campaign: Campaign) -> None:
        pass
