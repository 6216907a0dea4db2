"""The rules' own functions, applied to NumPy arrays."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import prod
from typing import Any, TypeAlias

import numpy as np

from engine.dice import Dice
from engine.distribution import ways_to_throw
from engine.odds.lineup import TooLarge
from engine.rules.wounds import preference

# An array that also goes where the rules' functions expect a single number.
Array: TypeAlias = Any
Cancelled = Callable[[], bool]

_SLOTS = 1 << 16
_MOST_KINDS_OF_DICE = 500


class Abandoned(Exception):
    """The caller no longer wants the answer."""


def never() -> bool:
    return False


def chances(dice: Dice) -> tuple[Array, Array]:
    """Every total of the dice, and the chance of each."""
    shares, lowest = _shares(dice.sides), dice.lowest
    return np.arange(lowest, lowest + shares.size), shares


@lru_cache(maxsize=256)
def _shares(sides: tuple[int, ...]) -> Array:
    return np.array(ways_to_throw(sides), float) / float(prod(sides))


def after_automatic_choice(values: Array, wounds: Array) -> tuple[Array, Array, Array]:
    """The three statistics once each wound is on the preferred one, the first on a tie."""
    ranks: list[Array] = [preference(values, statistic, wounds) for statistic in range(3)]
    on_first = wounds * (ranks[0] >= np.maximum(ranks[1], ranks[2]))
    rest = wounds - on_first
    on_second = rest * (ranks[1] >= ranks[2])
    return values[0] - on_first, values[1] - on_second, values[2] - (rest - on_second)


class DiceTable:
    """Throws many different dice at once: 16 random bits pick a slot of each one's row.

    A total fills its share of the row, so its chance is right to 1 part in 65,536.
    """

    def __init__(self, kinds: Iterable[Dice], seed: int) -> None:
        self._rows = {dice: row * _SLOTS for row, dice in enumerate(dict.fromkeys(kinds))}
        if len(self._rows) > _MOST_KINDS_OF_DICE:
            raise TooLarge(f"A forecast can handle {_MOST_KINDS_OF_DICE} kinds of dice at most.")
        self._slots = np.concatenate([_row(dice) for dice in self._rows])
        self._random = np.random.SFC64(seed)

    def rows(self, dice: Iterable[Dice]) -> Array:
        return np.array([self._rows[each] for each in dice], np.intp)

    def throw(self, rows: Array) -> Array:
        """Overwrites `rows`, since fresh memory costs as much as the throw itself."""
        rows += self._random.random_raw(rows.size // 4 + 1).view(np.uint16)[: rows.size]
        return self._slots.take(rows)


def _row(dice: Dice) -> Array:
    outcomes, shares = chances(dice)
    ends = np.rint(shares.cumsum() * _SLOTS).astype(np.intp)
    return outcomes.astype(np.int16).repeat(np.diff(ends, prepend=0))
