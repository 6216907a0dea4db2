"""The forecast's own dice, thrown by the thousand."""

from collections.abc import Callable, Iterable
from functools import cached_property
from random import Random

import numpy as np

from engine.core.dice import Dice
from engine.fight.forecast.arrays import Array, TooLarge, chances

_BITS = 16
SLOTS = 1 << _BITS
_MOST_KINDS_OF_DICE = 500
_WORDS_AT_ONCE = 8192


def _row(dice: Dice, rule: Callable[[Array], Array]) -> Array:
    """Each total fills its share of the slots, so its chance is right to 1 part in 65,536."""
    outcomes, shares = chances(dice)
    ends = np.rint(shares.cumsum() * SLOTS).astype(np.intp)
    return rule(outcomes).repeat(np.diff(ends, prepend=0))


class DiceTable:
    """`throw` is for many different dice at once, and `deal` for many of one kind."""

    def __init__(self, kinds: Iterable[Dice], seed: int) -> None:
        self._rows = {dice: row * SLOTS for row, dice in enumerate(dict.fromkeys(kinds))}
        if len(self._rows) > _MOST_KINDS_OF_DICE:
            raise TooLarge(f"A forecast can handle {_MOST_KINDS_OF_DICE} kinds of dice at most.")
        self._random, self._bits = np.random.SFC64(seed), np.empty(0, np.uint16)
        self._cuts = Random(seed)

    @cached_property
    def _slots(self) -> Array:
        farthest = max(max(dice.highest, -dice.lowest) for dice in self._rows)
        kind = np.min_scalar_type(-farthest - 1)
        return np.concatenate(
            [_row(dice, lambda totals: totals.astype(kind)) for dice in self._rows]
        )

    def rows(self, dice: Iterable[Dice]) -> Array:
        return np.array([self._rows[each] for each in dice], np.intp)

    def throw(self, rows: Array) -> Array:
        """16 random bits pick a slot of each row. Overwrites `rows`, to spare fresh memory."""
        if self._bits.size < rows.size:
            count = max(_WORDS_AT_ONCE, rows.size // 4 + 1)
            self._bits = self._random.random_raw(count).view(np.uint16)
        rows += self._bits[: rows.size]
        self._bits = self._bits[rows.size :]
        return self._slots.take(rows).astype(np.int16, copy=False)

    @cached_property
    def _shuffle(self) -> Array:
        return np.random.Generator(self._random).permutation(SLOTS)

    def deck(self, dice: Dice, rule: Callable[[Array], Array]) -> Array:
        """What `rule` makes of the totals of these dice, shuffled. It is there twice, to wrap."""
        return np.tile(_row(dice, rule).take(self._shuffle), 2)

    def deal(self, deck: Array, count: int) -> Array:
        """Up to SLOTS throws, to be read only. Each deal cuts anew, so they are independent."""
        cut = self._cuts.getrandbits(_BITS)
        return deck[cut : cut + count]
