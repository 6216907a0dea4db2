"""How many wounds a fighter can stand, with the automatic choice of statistic."""

from functools import lru_cache
from math import prod

import numpy as np

from engine.odds.arrays import Array, after_automatic_choice
from engine.odds.lineup import TooLarge
from engine.rules.wounds import Values, is_conscious

_USUAL_STATISTIC = 12
_MOST_KEYS = 10_000_000
_MOST_MOVES = 1_000_000
_MOST_LOOK_UPS = 300_000_000
# About the rounding error of a float near 1.
_NEGLIGIBLE = 1e-15
TOO_LARGE = "These statistics are too large to work a duel out exactly."


def standing_after(values: Values, wounds: Array) -> Array:
    """The chance to be standing still after 0, 1, 2... wounds. It ends with a 0."""
    # No statistic can bear more than the highest, so larger wounds only ever drop.
    shares = wounds[1 : max(values) + 1] / wounds[1:].sum()
    # One table then serves any usual weapon.
    heaviest = max(shares.size, min(max(values), _USUAL_STATISTIC))
    moves = _moves(tuple(sorted(values)), heaviest)[: shares.size]
    # State 0 is down, and state 1 the start.
    standing = np.ones(moves.shape[1] + 1)
    standing[0] = 0
    found, stands = [1.0], standing[1:]
    for _ in range(_MOST_LOOK_UPS // moves.size):
        shares.dot(standing.take(moves), stands)
        if (chance := stands.item(0)) <= _NEGLIGIBLE:
            return np.array([*found, 0.0])
        found.append(chance)
    raise TooLarge(TOO_LARGE)


def _keys(values: Array, spans: tuple[int, ...]) -> Array:
    """One number for each set of statistics, in whatever order, and 0 for all who are down."""
    first, second, third = values
    low = np.minimum(np.minimum(first, second), third)
    high = np.maximum(np.maximum(first, second), third)
    middle = first + second + third - low - high
    keys = (low.astype(np.int32) * spans[1] + middle) * spans[2] + high
    return (keys * is_conscious(values)).astype(np.intp)


def _usual_keys(spans: tuple[int, ...]) -> Array:
    """The start, then every state of usual size: each wave of a search costs more than they do."""
    low, middle, high = (np.arange(min(span, _USUAL_STATISTIC + 1)) for span in spans)
    wanted = np.zeros(spans, bool)
    in_order = (low[:, None] <= middle)[:, :, None] & (middle[:, None] <= high)
    wanted[: low.size, : middle.size, : high.size] = in_order
    wanted[0, 0, 0], wanted[-1, -1, -1] = False, True
    return wanted.ravel().nonzero()[0][::-1]


@lru_cache(maxsize=8)
def _moves(values: tuple[int, ...], heaviest: int) -> Array:
    """For each wound from 1 up (rows), the state to which it takes each state of a fighter."""
    spans = tuple(value + 1 for value in values)
    if prod(spans) > _MOST_KEYS:
        raise TooLarge(TOO_LARGE)
    wounds = np.arange(1, heaviest + 1, dtype=np.int16)
    numbers = np.full(prod(spans), -1, np.int32)
    numbers[0] = 0
    fresh, count, waves = _usual_keys(spans), 1, []
    while fresh.size:
        numbers[fresh] = np.arange(count, count + fresh.size)
        count += fresh.size
        if count * heaviest > _MOST_MOVES:
            raise TooLarge(TOO_LARGE)
        before = np.array(np.unravel_index(fresh, spans), np.int16)[:, None].repeat(heaviest, 1)
        each = wounds[:, None].repeat(fresh.size, 1)
        waves.append(keys := _keys(after_automatic_choice(tuple(before), each), spans))
        fresh = np.array(list(set(keys[numbers.take(keys) < 0].tolist())))
    return numbers.take(np.concatenate(waves, 1)).astype(np.intp)
