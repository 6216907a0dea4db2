"""Creatures to fight in a new campaign. They are Oakheart's own, since the rule text has none."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from engine.core.book import book_table
from engine.state.character import Character


class Beast(Struct, frozen=True):
    """`count` is the most that a `party` of so many seasoned fighters beats three times in four.

    A seasoned fighter has 10 in each statistic, a sword at +2 and leather armour.
    """

    count: int
    party: int
    sheet: Character


beasts = book_table("sting_creatures", tuple[Beast, ...])


@cache
def creatures() -> tuple[Character, ...]:
    return tuple(
        replace(
            beast.sheet,
            notes=f"{beast.sheet.notes}\n{beast.party} seasoned fighters can take on about "
            f"{beast.count}. Its Sting figures are Oakheart's own.",
        )
        for beast in beasts()
    )
