"""The thief page of the sheet."""

from engine.state.campaign import Campaign
from gui.widgets.view import View


class ThiefPage(View):
    def refresh(self, campaign: Campaign) -> None:
        pass
