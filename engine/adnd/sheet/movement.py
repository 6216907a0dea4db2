"""The movement rate, cut by encumbrance."""

from engine.core.breakdown import Breakdown, Origin, Rule, Term
from engine.state.character import Encumbrance

HUMAN_MOVEMENT = 12
_SHARE_KEPT = {
    Encumbrance.NONE: (1, 1),
    Encumbrance.LIGHT: (2, 3),
    Encumbrance.MODERATE: (1, 2),
    Encumbrance.HEAVY: (1, 3),
    Encumbrance.SEVERE: (0, 1),
}


def movement_rate(base: int, encumbrance: Encumbrance) -> Breakdown:
    kept, of = _SHARE_KEPT[encumbrance]
    rate = max(1, base * kept // of)
    working = Breakdown("Movement rate", (Term("Base rate", base, Origin.SHEET),), Rule.MOVEMENT)
    return working.plus(f"{encumbrance.capitalize()} encumbrance", rate - base, Origin.BOOK)
