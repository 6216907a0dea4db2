"""The rules' own functions, applied to NumPy arrays."""

from collections.abc import Callable
from functools import lru_cache
from math import prod
from typing import Any, TypeAlias

import numpy as np

from engine.core.dice import Dice
from engine.core.distribution import ways_to_throw
from engine.sting.wounds.rules import preference

# An array that also goes where the rules' functions expect a single number.
Array: TypeAlias = Any
Cancelled = Callable[[], bool]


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
