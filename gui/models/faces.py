"""Everyone's face: a portrait, or an initial on a colour."""

from msgspec import Struct

from engine.party.pictures import picture_of
from engine.state.adventure import Picture
from engine.state.campaign import Campaign
from engine.state.character import Character, Kind

# Places in the theme's series of colours. Its red is kept for creatures.
_RED = 3
_PEOPLE = (0, 1, 2, 4, 5, 7, 6)


class Face(Struct, frozen=True):
    initial: str
    series: int
    portrait: Picture | None = None


def face_of(campaign: Campaign, character: Character) -> Face:
    """Neighbours differ in colour, and no NPC's coming or going recolours a player."""
    initial = next((letter for letter in character.name if letter.isalnum()), "?").upper()[0]
    portrait = picture_of(campaign, character.portrait)
    if character.kind is Kind.CREATURE:
        return Face(initial, _RED, portrait)
    peers = (each for each in campaign.characters if each.kind is character.kind)
    place = next((i for i, each in enumerate(peers) if each.id == character.id), 0)
    if character.kind is Kind.NPC:
        # From the other end, so that a companion seldom shares a colour with a player.
        place = -1 - place
    return Face(initial, _PEOPLE[place % len(_PEOPLE)], portrait)
