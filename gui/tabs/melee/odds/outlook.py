"""Working out a fight's odds away from the window's thread, which never imports NumPy."""

from typing import TYPE_CHECKING

from msgspec import Struct

from engine.core.errors import Invalid
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.fight import PARTY
from gui.background import Cancelled

if TYPE_CHECKING:
    from engine.fight.forecast.result import Forecast
    from engine.sting.melee.odds.lineup import Lineup


def fight_inputs(campaign: Campaign) -> tuple[object, ...]:
    """Quick to compare, since what has not changed is the same object."""
    return campaign.fight, campaign.wounds, campaign.characters


class Outlook(Struct, frozen=True):
    """A forecast, with the sheets of its fighters in the lineup's order."""

    characters: tuple[Character, ...]
    lineup: "Lineup"
    forecast: "Forecast"

    @property
    def side(self) -> str:
        return our_side(self.lineup)


def our_side(lineup: "Lineup") -> str:
    """The side from which the fight is seen."""
    from engine.fight.forecast.battles import sides_of

    sides = sides_of(lineup.combatants)
    return PARTY if PARTY in sides or not sides else sides[0]


def contested_lineup(campaign: Campaign) -> "Lineup":
    from engine.fight.forecast.battles import sides_of
    from engine.sting.melee.odds.lineup import lineup_of

    lineup = lineup_of(campaign)
    if not (sides := sides_of(lineup.combatants)):
        raise Invalid("Nobody is standing, so there is nothing to forecast.")
    if len(sides) == 1:
        raise Invalid(f"Only one side is standing: {sides[0]}. Add another to see a forecast.")
    return lineup


def look_ahead(campaign: Campaign, cancelled: Cancelled) -> Outlook:
    lineup = contested_lineup(campaign)
    from engine.fight.forecast.driver import remembered_forecast
    from engine.fight.what_if import present_fighters

    characters = tuple(campaign.character(fighter.id) for fighter in present_fighters(campaign))
    return Outlook(characters, lineup, remembered_forecast(lineup, cancelled))
