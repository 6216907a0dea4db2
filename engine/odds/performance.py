"""The grades and takings that a performance can expect."""

from functools import lru_cache

from msgspec import Struct

from engine.dice import D20
from engine.distribution import Distribution, totals
from engine.rules import performance
from engine.rules.checks import d20_succeeds
from engine.rules.performance import TalentRoll
from engine.state.checks import Grade


class Performer(Struct, frozen=True):
    """Everything but the talents. Without a Charisma roll, `charm_needs` is 0."""

    bard: bool
    highest_roll_counts: bool = False
    charm_needs: int = 0
    reaction: int = 0


@lru_cache(maxsize=1024)
def _deciding(scores: tuple[int, ...], highest_roll_counts: bool) -> Distribution[TalentRoll]:
    last = totals(D20).map(lambda natural: TalentRoll(natural, scores[-1]))
    if len(scores) == 1:
        return last
    others = _deciding(scores[:-1], highest_roll_counts)
    rolls = (*others.weights, *last.weights)
    badness = {roll: performance.badness(roll, highest_roll_counts) for roll in rolls}
    return others.combine(last, lambda one, other: one if badness[one] >= badness[other] else other)


@lru_cache(maxsize=1024)
def grade_odds(performer: Performer, scores: tuple[int, ...]) -> Distribution[Grade]:
    reactions = totals(D20).map(
        lambda natural: performer.reaction if d20_succeeds(natural, performer.charm_needs) else 0
    )
    return _deciding(tuple(sorted(scores, reverse=True)), performer.highest_roll_counts).combine(
        reactions, lambda roll, reaction: performance.grade(roll, reaction, performer.bard)
    )


@lru_cache(maxsize=256)
def _mean_takings(grade: Grade, talents: int) -> float:
    if grade not in performance.PAY:
        return 0
    coins = totals(performance.PAY[grade][0])
    return coins.map(lambda total: performance.takings(grade, total, talents)).mean()


def expected_copper(performer: Performer, scores: tuple[int, ...]) -> float:
    odds = grade_odds(performer, scores)
    return sum(chance * _mean_takings(grade, len(scores)) for grade, chance in odds)


def chance_of_pay(performer: Performer, scores: tuple[int, ...]) -> float:
    return grade_odds(performer, scores).chance(lambda grade: grade in performance.PAY)
