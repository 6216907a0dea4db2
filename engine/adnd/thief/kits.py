"""Thief kits: the book's, and the campaign's own."""

from engine.core.book import book_table
from engine.state.campaign import Campaign
from engine.state.thief import Kit

_book_kits = book_table("thief_kits", dict[str, tuple[int, ...]])
# The house rules name it, and the book's table has no row for it.
SCOUT = "Scout"


def book_kit(name: str) -> tuple[int, ...] | None:
    rows = _book_kits().items()
    return next((row for kit, row in rows if kit.casefold() == name.casefold()), None)


def own_kit(campaign: Campaign, name: str) -> Kit | None:
    """The campaign's kit of this name, which takes the place of the book's."""
    return next((kit for kit in campaign.kits if kit.name.casefold() == name.casefold()), None)


def kit_names(campaign: Campaign) -> list[str]:
    names = (*_book_kits(), SCOUT, *(kit.name for kit in campaign.kits))
    return sorted({name.casefold(): name for name in names}.values(), key=str.casefold)
