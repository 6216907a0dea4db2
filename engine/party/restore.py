"""Bringing one character back from a backup."""

from msgspec.structs import replace

from engine.core.referee import Referee
from engine.journal.writing import record
from engine.party.pictures import with_pictures
from engine.party.roster import add_character, named, with_kind
from engine.state.adventure import Picture
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.journal import Event
from engine.state.record import find


def restore_character(
    campaign: Campaign,
    referee: Referee,
    *,
    sheet: Character,
    taken: str,
    portrait: Picture | None = None,
) -> Campaign:
    """The old sheet replaces the present one, or returns to the roster if that was deleted."""
    campaign = with_pictures(campaign, [portrait] if portrait else [])
    if present := find(campaign.characters, sheet.id):
        sheet = with_kind(campaign, replace(sheet, kind=present.kind), sheet.kind)
    namesake = named(campaign, sheet.name)
    if namesake and namesake.id != sheet.id:
        campaign = add_character(campaign, sheet)
    else:
        campaign = campaign.with_character(sheet)
    restored = campaign.character(sheet.id)
    text = f"{restored.name}'s sheet was restored from the backup of {taken}."
    return record(campaign, referee, Event.SHEET, text, about=[restored], secret=True)
