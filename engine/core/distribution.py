"""Exact distributions of whole numbers, with integer weights."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import Generic, TypeVar

from engine.core.dice import Dice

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
    return Distribution(dict(enumerate(ways_to_throw(dice.sides), dice.lowest)))


@lru_cache(maxsize=32)
def ways_to_throw(sides: tuple[int, ...]) -> tuple[int, ...]:
    """In how many ways dice of these sides show each total, from low to high."""
    if not sides:
        return (1,)
    gap = (0,) * sides[-1]
    running = list(accumulate(gap + ways_to_throw(sides[:-1]) + gap[1:]))
    return tuple(map(sub, running[len(gap) :], running))
