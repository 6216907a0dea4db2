"""Telling what a table lists: people, creatures, prices or proficiencies."""

import re
from collections.abc import Sequence
from contextlib import suppress

from engine.core.errors import Invalid
from engine.core.money import COINS
from engine.exchange import cells
from engine.exchange.grid import Grid
from engine.exchange.headers import CREATURE_NAMES, HEADERS, PROFICIENCY_NAMES, VITAL_KEYS, Header
from engine.exchange.incoming import ListKind

_LARGEST_PARTY = 12


_MONSTER_HEADERS = {*HEADERS["hit_dice"], "noappearing", "treasuretype", *CREATURE_NAMES}


_BLOW_HEADERS = {*HEADERS["damage"], *HEADERS["defence"]}


_PERSON_HEADERS = {*HEADERS["character_class"], *HEADERS["player"], *HEADERS["level"]}


def is_coin(header: Header, texts: Sequence[str]) -> bool:
    """Whether a column holds amounts of money, as its header or most of its cells say."""
    if header.name in HEADERS["price"] and header.unit in COINS:
        return True
    amounts = 0
    for text in texts:
        with suppress(Invalid):
            # A weight of 50 g is not gold.
            amounts += bool(re.search(r"(?i)[a-z]\.?[a-z]", text) and cells.price(text, ""))
    return amounts > len(texts) / 2


def guess_kind(
    grid: Grid, start: int, headers: Sequence[Header], keys: set[str], *, has_coins: bool
) -> ListKind:
    """`keys` are those of a character's fields that could read a column."""
    names = {header.name for header in headers}
    living = names & (_PERSON_HEADERS | _MONSTER_HEADERS | {"npc", "npcs", "character", "race"})
    vital = keys.intersection(VITAL_KEYS)
    # Under a Price header, goods can have a figure or two, such as the Strength that armour needs.
    few = 2 * bool(names & set(HEADERS["price"]) and vital.isdisjoint(("abilities", "statistics")))
    if has_coins and not living and len(vital) <= few:
        return ListKind.PRICES
    if not vital:
        priced = any(each.name in HEADERS["price"] and each.unit in COINS for each in headers)
        ruled = {*HEADERS["ability"], *HEADERS["slots"]} - {"cost"}
        listed = names & set(PROFICIENCY_NAMES) and "name" not in keys
        if (names & ruled or listed) and not priced and "character_class" not in keys:
            return ListKind.PROFICIENCIES
        coins_only = any(not each.name and each.unit in COINS for each in headers)
        if names & set(HEADERS["price"]) or (coins_only and not names & _PERSON_HEADERS):
            return ListKind.PRICES
    above = " ".join(text for row in grid.rows[: max(0, start - 1)] for text in row.cells)
    hint = f"{grid.name} {above}".casefold()
    if "player" in keys:
        return ListKind.PLAYERS
    if names & _MONSTER_HEADERS or re.search("bestiary|monster|creature", hint):
        return ListKind.CREATURES
    if "name" not in keys or "npc" in hint or names & {"npc", "npcs", "npcname"}:
        return ListKind.NPCS
    if names & _BLOW_HEADERS and not names & _PERSON_HEADERS and "party" not in hint:
        return ListKind.CREATURES
    return ListKind.PLAYERS if len(grid.rows) - start <= _LARGEST_PARTY else ListKind.NPCS
