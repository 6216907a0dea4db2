"""The arithmetic of an AD&D fight.

What takes a roll is written with operators alone, so the forecast can pass it NumPy arrays.
"""

from functools import lru_cache

from engine.core.dice import D20, Dice
from engine.core.distribution import totals

D10 = Dice((10,))
MORALE_DICE = Dice((10, 10))
BACKSTAB_TO_HIT = 4
_HIGHEST_SURPRISE = 3
# A side is offered a morale check on first losing one in so many.
_MORALE_SHARES = (4, 2)


def needed(thac0: int, armour_class: int, bonus: int) -> int:
    """The lowest d20 that hits, which may lie beyond the die."""
    return thac0 - armour_class - bonus


def hits(natural: int, needs: int) -> bool:
    return (natural == 20) | ((natural >= needs) & (natural != 1))


@lru_cache(maxsize=128)
def lowest_hit(needs: int) -> int:
    return next(natural for natural in range(1, 21) if hits(natural, needs))


@lru_cache(maxsize=128)
def hit_chance(needs: int) -> float:
    return totals(D20).chance(lambda natural: hits(natural, needs))


def does_damage(dice: Dice) -> bool:
    """Not a touch or a gaze, whose dice are 0."""
    return dice.highest > 0


def damage(rolled: int, bonus: int, multiplier: int = 1) -> int:
    """At least 1. `rolled` is the total of the weapon's own dice."""
    points = rolled * multiplier + bonus
    return points * (points > 0) + (points < 1)


def is_down(hit_points: int) -> bool:
    return hit_points <= 0


def is_surprised(roll: int) -> bool:
    return roll <= _HIGHEST_SURPRISE


def saves(total: int, needs: int) -> bool:
    return total >= needs


def after_save(points: int, *, saved: bool, for_half: bool) -> int:
    return points if not saved else points // 2 if for_half else 0


def holds_morale(roll: int, rating: int) -> bool:
    return roll <= rating


def morale_chance(rating: int) -> float:
    return totals(MORALE_DICE).chance(lambda roll: holds_morale(roll, rating))


def morale_stage(lost: int, number: int) -> int:
    """0, then 1 once a side has lost a quarter of its number, and 2 once it has lost half."""
    return sum(lost * share >= number > 0 for share in _MORALE_SHARES)
