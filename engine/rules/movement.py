"""Sting speed and the AD&D movement rate. Neither converts to the other."""

from engine.breakdown import Breakdown, Origin, Rule, Term
from engine.rules.wounds import Status, status
from engine.state.character import Character, Encumbrance
from engine.state.settings import Settings

AGILITY = 1
BASE_SPEED = 40
HUMAN_MOVEMENT = 12
_SHARE_KEPT = {
    Encumbrance.NONE: (1, 1),
    Encumbrance.LIGHT: (2, 3),
    Encumbrance.MODERATE: (1, 2),
    Encumbrance.HEAVY: (1, 3),
    Encumbrance.SEVERE: (0, 1),
}


def speed(character: Character, settings: Settings) -> Breakdown | None:
    """Feet a turn. None while Agility is blank and no speed is typed."""
    agility = character.statistics[AGILITY]
    terms: tuple[Term, ...]
    if status(character) is not Status.CONSCIOUS:
        terms = (Term("Not conscious", 0, Origin.RULING),)
    elif character.speed is not None:
        terms = (Term("Own speed", character.speed, Origin.SHEET),)
    elif agility is None:
        return None
    else:
        terms = (
            Term("Base", BASE_SPEED, Origin.TEXT),
            Term(f"Current {settings.statistic_names[AGILITY]}", agility.current, Origin.SHEET),
        )
    return Breakdown("Speed in feet a turn", terms, Rule.MOVEMENT)


def movement_rate(base: int, encumbrance: Encumbrance) -> Breakdown:
    kept, of = _SHARE_KEPT[encumbrance]
    rate = max(1, base * kept // of)
    working = Breakdown("Movement rate", (Term("Base rate", base, Origin.SHEET),), Rule.MOVEMENT)
    return working.plus(f"{encumbrance.capitalize()} encumbrance", rate - base, Origin.BOOK)
