"""Sting's one mechanic: two totals, and the higher wins."""

from functools import lru_cache

from engine.core.dice import Dice
from engine.core.distribution import Distribution, totals
from engine.state.journal import Outcome

PLAYER_DICE = 2


def beats(total: int, opposing: int) -> bool:
    """The odds pass this whole NumPy arrays."""
    return total > opposing


def contest(total: int, opposing: int) -> Outcome:
    if total == opposing:
        return Outcome.TIE
    return Outcome.SUCCESS if beats(total, opposing) else Outcome.FAILURE


@lru_cache(maxsize=1024)
def contest_odds(dice: Dice, opposing: Dice) -> Distribution[Outcome]:
    return totals(dice).combine(totals(opposing), contest)
