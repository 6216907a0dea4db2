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
    """Neighbours on the roster get different colours."""
    initial = next((letter for letter in character.name if letter.isalnum()), "?").upper()[0]
    portrait = picture_of(campaign, character.portrait)
    if character.kind is Kind.CREATURE:
        return Face(initial, _RED, portrait)
    place = next((i for i, each in enumerate(campaign.characters) if each.id == character.id), 0)
    return Face(initial, _PEOPLE[place % len(_PEOPLE)], portrait)
