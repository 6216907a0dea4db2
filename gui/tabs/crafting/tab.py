"""The Crafting tab."""

from engine.state.campaign import Campaign
from gui.widgets.view import View


class CraftingTab(View):
    def refresh(self, campaign: Campaign) -> None:
        pass
