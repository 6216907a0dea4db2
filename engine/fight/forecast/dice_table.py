"""The forecast's own dice, thrown by the thousand."""

from collections.abc import Iterable
from functools import cached_property
from random import Random

import numpy as np

from engine.core.dice import Dice
from engine.fight.forecast.arrays import Array, TooLarge, chances

SLOTS = 1 << 16
_MOST_KINDS_OF_DICE = 500
_WORDS_AT_ONCE = 8192


class DiceTable:
    """Throws many different dice at once: 16 random bits pick a slot of each one's row.

    A total fills its share of the row, so its chance is right to 1 part in 65,536.
    """

    def __init__(self, kinds: Iterable[Dice], seed: int) -> None:
        self._rows = {dice: row * SLOTS for row, dice in enumerate(dict.fromkeys(kinds))}
        if len(self._rows) > _MOST_KINDS_OF_DICE:
            raise TooLarge(f"A forecast can handle {_MOST_KINDS_OF_DICE} kinds of dice at most.")
        farthest = max(max(dice.highest, -dice.lowest) for dice in self._rows)
        self._slots = np.empty(len(self._rows) * SLOTS, np.min_scalar_type(-farthest - 1))
        for dice, start in self._rows.items():
            outcomes, shares = chances(dice)
            ends = np.rint(shares.cumsum() * SLOTS).astype(np.intp)
            row = outcomes.astype(self._slots.dtype).repeat(np.diff(ends, prepend=0))
            self._slots[start : start + SLOTS] = row
        self._random, self._bits = np.random.SFC64(seed), np.empty(0, np.uint16)
        self._cuts = Random(seed)
        self._decks: dict[Dice, Array] = {}

    def rows(self, dice: Iterable[Dice]) -> Array:
        return np.array([self._rows[each] for each in dice], np.intp)

    def throw(self, rows: Array) -> Array:
        """Overwrites `rows`, since fresh memory costs as much as the throw itself."""
        if self._bits.size < rows.size:
            count = max(_WORDS_AT_ONCE, rows.size // 4 + 1)
            self._bits = self._random.random_raw(count).view(np.uint16)
        rows += self._bits[: rows.size]
        self._bits = self._bits[rows.size :]
        return self._slots.take(rows).astype(np.int16, copy=False)

    def deck(self, dice: Dice) -> Array:
        """The row of these dice, shuffled, to `deal` from. It is there twice, to wrap round."""
        if dice not in self._decks:
            self._decks[dice] = np.tile(self._slots[self._rows[dice] :].take(self._shuffle), 2)
        return self._decks[dice]

    def deal(self, deck: Array, count: int) -> Array:
        """Up to SLOTS throws, to be read only. Each deal cuts anew, so they are independent."""
        cut = self._cuts.getrandbits(16)
        return deck[cut : cut + count]

    @cached_property
    def _shuffle(self) -> Array:
        return np.random.Generator(self._random).permutation(SLOTS)
