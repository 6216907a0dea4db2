"""Finished items and purse movements on the sheet."""

from engine.state.campaign import Campaign
from gui.widgets.view import View


class Possessions(View):
    def refresh(self, campaign: Campaign) -> None:
        pass
