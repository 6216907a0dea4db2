"""AD&D classes, and the figures that follow from class and abilities."""

import re

from engine.core.breakdown import Breakdown, Origin, Rule, Term
from engine.state.character import Character

GROUPS = {
    "fighter": "warrior",
    "ranger": "warrior",
    "paladin": "warrior",
    "mage": "wizard",
    "illusionist": "wizard",
    "cleric": "priest",
    "druid": "priest",
    "thief": "rogue",
    "bard": "rogue",
}
# Initial slots, and levels for each further one.
_SLOTS = {"warrior": (3, 3), "wizard": (4, 3), "priest": (4, 3), "rogue": (3, 4)}
_THIEF_LEVELS_A_SLOT = 3
# Both for scores 1 to 25.
_INTELLIGENCE_SLOTS = (0, *[1] * 7, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 20)
_REACTION = (-7, -6, -5, -4, -3, -2, -1, 0, 0, 0, 0, 0, 1, 2, 3, *range(5, 15))
# The worked example of the house rules departs from the book here.
_TEXT_REACTION = {16: 6}


def class_names(character: Character) -> list[str]:
    """The words of the class field, so that Fighter/Thief is both."""
    return re.findall(r"[a-z]+", character.character_class.casefold())


def has_class(character: Character, name: str) -> bool:
    return name in class_names(character)


def reaction_adjustment(character: Character) -> Breakdown | None:
    charisma = character.abilities.charisma
    if character.reaction is not None:
        term = Term("Typed", character.reaction, Origin.SHEET)
    elif charisma is None:
        return None
    elif charisma in _TEXT_REACTION:
        term = Term(f"Charisma {charisma}", _TEXT_REACTION[charisma], Origin.TEXT)
    else:
        term = Term(f"Charisma {charisma}", _REACTION[min(charisma, 25) - 1], Origin.BOOK)
    return Breakdown("Reaction adjustment", (term,), Rule.PERFORMANCE)


def proficiency_slots(character: Character) -> Breakdown | None:
    """Slots earned so far. None without a level and a class that the book knows."""
    groups = [GROUPS.get(name, name) for name in class_names(character)]
    rows = [_SLOTS[group] for group in groups if group in _SLOTS]
    if not rows or character.level is None:
        return None
    thief = has_class(character, "thief")
    every = _THIEF_LEVELS_A_SLOT if thief else min(levels for _, levels in rows)
    initial = Term("Class", max(slots for slots, _ in rows), Origin.BOOK)
    working = Breakdown("Proficiency slots", (initial,), Rule.PROFICIENCIES).plus(
        f"One every {every} levels", character.level // every, Origin.TEXT if thief else Origin.BOOK
    )
    if intelligence := character.abilities.intelligence:
        bonus = _INTELLIGENCE_SLOTS[min(intelligence, 25) - 1]
        working = working.plus(f"Intelligence {intelligence}", bonus, Origin.BOOK)
    return working
