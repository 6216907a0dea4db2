"""Exact distributions of whole numbers, with integer weights."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import add, sub
from typing import Generic, TypeVar

from engine.core.dice import Dice, Group

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)


class Distribution(Generic[T]):
    """Outcomes with the number of ways in which each comes up. Treat it as immutable."""

    __slots__ = ("total", "weights")

    def __init__(self, weights: dict[T, int]) -> None:
        self.weights = weights
        self.total = sum(weights.values())

    def __iter__(self) -> Iterator[tuple[T, float]]:
        return ((outcome, weight / self.total) for outcome, weight in self.weights.items())

    def __getitem__(self, outcome: T) -> float:
        return self.weights.get(outcome, 0) / self.total

    def chance(self, wanted: Callable[[T], bool]) -> float:
        ways = sum(weight for outcome, weight in self.weights.items() if wanted(outcome))
        return ways / self.total

    def mean(self: "Distribution[int]") -> float:
        return sum(outcome * weight for outcome, weight in self.weights.items()) / self.total

    def map(self, rule: Callable[[T], U]) -> "Distribution[U]":
        weights: dict[U, int] = defaultdict(int)
        for outcome, weight in self.weights.items():
            weights[rule(outcome)] += weight
        return Distribution(dict(weights))

    def combine(self, other: "Distribution[U]", rule: Callable[[T, U], V]) -> "Distribution[V]":
        """Pass every pair of independent outcomes through one of the rules' functions."""
        weights: dict[V, int] = defaultdict(int)
        others = other.weights.items()
        for first, first_weight in self.weights.items():
            for second, second_weight in others:
                weights[rule(first, second)] += first_weight * second_weight
        return Distribution(dict(weights))


@lru_cache(maxsize=512)
def totals(dice: Dice) -> Distribution[int]:
    """Every total of the dice, bonus included, from low to high."""
    plain = dice.plain
    found = Distribution(dict(enumerate(ways_to_throw(plain), len(plain) + dice.bonus)))
    for group in dice.groups:
        found = Distribution(dict(sorted(found.combine(_group_totals(group), add).weights.items())))
    return found


def _group_totals(group: Group) -> Distribution[int]:
    count, sides, kept = group.count, group.sides, group.kept
    if kept == count:
        weights = dict(enumerate(ways_to_throw((sides,) * count), count))
    else:
        weights = _highest_kept(count, sides, kept)
    if group.keeps_lowest:
        # Turning every die over makes the lowest the highest.
        weights = {kept * (sides + 1) - total: ways for total, ways in weights.items()}
    return Distribution({total * group.times: ways for total, ways in weights.items()})


def _highest_kept(count: int, sides: int, kept: int) -> dict[int, int]:
    """Counts throws by the lowest face that is kept, and by how many dice are above it."""
    weights: dict[int, int] = defaultdict(int)
    for face in range(1, sides + 1):
        for above in range(kept if face < sides else 1):
            rest = count - above
            ways = comb(count, above) * sum(
                comb(rest, below) * (face - 1) ** below for below in range(count - kept + 1)
            )
            excesses = ways_to_throw((sides - face,) * above)
            for total, excess_ways in enumerate(excesses, kept * face + above):
                weights[total] += ways * excess_ways
    return weights


@lru_cache(maxsize=32)
def ways_to_throw(sides: tuple[int, ...]) -> tuple[int, ...]:
    """In how many ways dice of these sides show each total, from low to high."""
    if not sides:
        return (1,)
    gap = (0,) * sides[-1]
    running = list(accumulate(gap + ways_to_throw(sides[:-1]) + gap[1:]))
    return tuple(map(sub, running[len(gap) :], running))
