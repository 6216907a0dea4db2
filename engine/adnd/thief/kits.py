"""Thief kits: the book's, and the campaign's own."""

from engine.state.campaign import Campaign
from engine.state.thief import Kit

# The Complete Thief's Handbook, in the order of the skill table.
BOOK_KITS = {
    "Acrobat": (5, -5, -5, 5, 0, 0, 5, 0),
    "Adventurer": (0, 0, 0, 0, 0, 0, 0, 0),
    "Assassin": (0, 0, 5, 0, 0, 0, 0, -5),
    "Bandit": (-5, 0, 10, 0, 5, 0, -5, -5),
    "Beggar": (10, -5, -5, 0, 5, 0, 0, -5),
    "Bounty Hunter": (0, 0, 5, 0, 0, 0, -5, 0),
    "Buccaneer": (-5, 0, 0, 0, 0, 0, 0, 5),
    "Burglar": (-5, 5, 0, 0, 0, 0, 5, -5),
    "Cutpurse": (10, 0, 0, 0, 0, 0, -5, -5),
    "Fence": (0, 5, 5, -5, -5, 0, -5, 5),
    "Investigator": (-5, 0, 0, 0, 0, 5, 0, 0),
    "Smuggler": (-5, -5, 0, 5, 5, 5, -5, 0),
    "Spy": (0, 0, 0, 0, 0, 0, 0, 0),
    "Swindler": (0, -5, 0, 0, 0, 0, 0, 5),
    "Thug": (0, 0, 0, 0, 0, 0, 0, 0),
    "Troubleshooter": (-10, 5, 5, 0, 0, 0, 0, 0),
}
# The house rules name it, and the book's table has no row for it.
SCOUT = "Scout"

_BOOK = {name.casefold(): adjustments for name, adjustments in BOOK_KITS.items()}


def book_kit(name: str) -> tuple[int, ...] | None:
    return _BOOK.get(name.casefold())


def own_kit(campaign: Campaign, name: str) -> Kit | None:
    """The campaign's kit of this name, which takes the place of the book's."""
    return next((kit for kit in campaign.kits if kit.name.casefold() == name.casefold()), None)


def kit_names(campaign: Campaign) -> list[str]:
    names = (*BOOK_KITS, SCOUT, *(kit.name for kit in campaign.kits))
    return sorted({name.casefold(): name for name in names}.values(), key=str.casefold)
