"""The forecast of a prepared encounter."""

from engine.state.campaign import Campaign
from engine.state.fight import Encounter
from gui.widgets.view import View


class EncounterForecast(View):
    def show_encounter(self, encounter: Encounter | None) -> None:
        pass

    def refresh(self, campaign: Campaign) -> None:
        pass
