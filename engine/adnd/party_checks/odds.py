"""The odds of a check that several characters roll."""

from collections import Counter
from collections.abc import Iterable
from math import prod

from msgspec import Struct

from engine.adnd.checks import rules as checks
from engine.core.dice import Dice


class PartyOdds(Struct, frozen=True):
    someone: float
    everyone: float


def party_odds(die: Dice, needs: Iterable[int]) -> PartyOdds:
    chances = [(checks.chance(die, number), count) for number, count in Counter(needs).items()]
    return PartyOdds(
        someone=1 - prod((1 - chance) ** count for chance, count in chances),
        everyone=prod(chance**count for chance, count in chances),
    )
