"""The grades and takings that a performance can expect."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from msgspec import Struct

from engine.adnd.checks.rules import d20_succeeds
from engine.adnd.performance import rules
from engine.adnd.performance.rules import TalentRoll
from engine.adnd.sheet.classes import reaction_adjustment
from engine.core.breakdown import Breakdown, Origin, Rule, Term
from engine.core.dice import D20
from engine.core.distribution import Distribution, totals
from engine.core.phrases import percent
from engine.party import conditions
from engine.state.character import Character
from engine.state.checks import Grade
from engine.state.settings import Settings

_MOST_COMBINED = 3
_MOST_COMPARED = 6


class Performer(Struct, frozen=True):
    """Everything but the talents. Without a Charisma roll, `charm_needs` is 0."""

    bard: bool
    highest_roll_counts: bool = False
    charm_needs: int = 0
    reaction: int = 0


def performer_of(character: Character, settings: Settings, *, charisma: bool) -> Performer:
    bard, score = rules.is_bard(character), character.abilities.charisma
    highest, reaction = settings.bard_highest_roll_counts, reaction_adjustment(character)
    if bard and charisma and score and reaction:
        return Performer(
            bard, highest, conditions.added_to(rules.charm(score), character).total, reaction.total
        )
    return Performer(bard, highest)


@lru_cache(maxsize=1024)
def _deciding(scores: tuple[int, ...], highest_roll_counts: bool) -> Distribution[TalentRoll]:
    last = totals(D20).map(lambda natural: TalentRoll(natural, scores[-1]))
    if len(scores) == 1:
        return last
    others = _deciding(scores[:-1], highest_roll_counts)
    rolls = (*others.weights, *last.weights)
    badness = {roll: rules.badness(roll, highest_roll_counts) for roll in rolls}
    return others.combine(last, lambda one, other: one if badness[one] >= badness[other] else other)


@lru_cache(maxsize=1024)
def grade_odds(performer: Performer, scores: tuple[int, ...]) -> Distribution[Grade]:
    reactions = totals(D20).map(
        lambda natural: performer.reaction if d20_succeeds(natural, performer.charm_needs) else 0
    )
    return _deciding(tuple(sorted(scores, reverse=True)), performer.highest_roll_counts).combine(
        reactions, lambda roll, reaction: rules.grade(roll, reaction, performer.bard)
    )


@lru_cache(maxsize=256)
def _mean_takings(grade: Grade, talents: int) -> float:
    coins = totals(rules.PAY[grade][0])
    return coins.map(lambda total: rules.takings(grade, total, talents)).mean()


def copper_by_grade(performer: Performer, scores: tuple[int, ...]) -> dict[Grade, float]:
    """What each paid grade that can come up adds to the expected takings."""
    odds = grade_odds(performer, scores)
    return {g: odds[g] * _mean_takings(g, len(scores)) for g in rules.PAY if odds[g]}


def expected_copper(performer: Performer, scores: tuple[int, ...]) -> float:
    return sum(copper_by_grade(performer, scores).values())


def takings_by_choice(
    performer: Performer, scores: Mapping[str, int], chosen: Sequence[str]
) -> dict[tuple[str, ...], float]:
    """Expected copper for the chosen talents and for the other choices worth comparing.

    Those are all of them for a few talents. Among many, the best choice of any size is the
    highest scores, so only those are listed.
    """
    ranked = sorted(scores, key=lambda name: -scores[name])
    best = ranked[:_MOST_COMPARED]
    sizes = range(1, len(best) + 1 if performer.bard else 2)
    if performer.bard and len(best) > _MOST_COMBINED:
        choices = [tuple(best[:size]) for size in sizes]
    else:
        choices = [choice for size in sizes for choice in combinations(best, size)]
    choices.append(tuple(name for name in ranked if name in chosen))
    return {c: expected_copper(performer, tuple(scores[name] for name in c)) for c in choices}


def chance_of_pay(performer: Performer, scores: tuple[int, ...]) -> float:
    return grade_odds(performer, scores).chance(lambda grade: grade in rules.PAY)


def expected_working(performer: Performer, scores: tuple[int, ...]) -> Breakdown:
    chances = grade_odds(performer, scores)
    terms = tuple(
        Term(f"{grade.capitalize()}, {percent(chances[grade])}", round(share), Origin.TEXT)
        for grade, share in copper_by_grade(performer, scores).items()
    )
    note = "Each grade's average pay times its chance, rounded."
    return Breakdown("Expected copper", terms, Rule.PERFORMANCE, note)
