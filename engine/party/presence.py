"""Who is here tonight."""

from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.state.campaign import Campaign
from engine.state.character import Character, Kind


def is_here(campaign: Campaign, character: Character) -> bool:
    if character.kind is Kind.PLAYER:
        return character.id not in campaign.absent
    return character.kind is Kind.NPC and character.id in campaign.companions


def set_here(campaign: Campaign, character_id: str, here: bool) -> Campaign:
    """A fight under way keeps its fighters."""
    character = campaign.character(character_id)
    if character.kind is Kind.CREATURE:
        raise Invalid(f"{character.name} is a creature. Make it an NPC to take it along.")
    is_player = character.kind is Kind.PLAYER

    def marked(ids: tuple[str, ...], among: bool) -> tuple[str, ...]:
        return (*(each for each in ids if each != character_id), *[character_id] * among)

    return replace(
        campaign,
        absent=marked(campaign.absent, is_player and not here),
        companions=marked(campaign.companions, not is_player and here),
    )
