"""Scouting and skiing on the sheet."""

from engine.state.campaign import Campaign
from gui.widgets.view import View


class Fieldcraft(View):
    def refresh(self, campaign: Campaign) -> None:
        pass
