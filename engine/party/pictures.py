"""The campaign's store of pictures."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.state.adventure import Picture
from engine.state.campaign import Campaign
from engine.state.record import new_id


def picture_of(campaign: Campaign, picture_id: str | None) -> Picture | None:
    """None too if a sheet came without its portrait, as it does in a spreadsheet."""
    if picture_id is None:
        return None
    return next((picture for picture in campaign.pictures if picture.id == picture_id), None)


def pictures_for(campaign: Campaign, ids: Iterable[str | None]) -> tuple[Picture, ...]:
    wanted = set(ids)
    return tuple(picture for picture in campaign.pictures if picture.id in wanted)


def with_pictures(campaign: Campaign, pictures: Iterable[Picture]) -> Campaign:
    known = {picture.id for picture in campaign.pictures}
    new = {picture.id: picture for picture in pictures if picture.id not in known}
    return replace(campaign, pictures=(*campaign.pictures, *new.values())) if new else campaign


def stored(campaign: Campaign, jpeg: bytes | None) -> tuple[Campaign, str | None]:
    """The campaign with this picture in it, once, and the picture's id."""
    if jpeg is None:
        return campaign, None
    same = (picture for picture in campaign.pictures if picture.jpeg == jpeg)
    picture = next(same, None) or Picture(new_id(), jpeg)
    return with_pictures(campaign, [picture]), picture.id


def set_portrait(campaign: Campaign, character_id: str, jpeg: bytes | None) -> Campaign:
    campaign, picture_id = stored(campaign, jpeg)
    return campaign.with_character(replace(campaign.character(character_id), portrait=picture_id))
