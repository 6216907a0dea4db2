"""Tasks, the chase, the night's performances, and what a character has learnt of skiing."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from engine.state.record import Copper, Count, Id, Label, Minute, Modifier, Name, Named, Record

MAX_DIFFICULTY = 20
MAX_AGGRAVATION = 80
MAX_ATTEMPT_MINUTES = 1440 * 3650
MAX_RUNNERS = 100
MAX_FEET = 999_999
FIRST_SKI_PENALTY = 10
QUICK_TEST = "quick"

Feet = Annotated[int, Meta(ge=0, le=MAX_FEET)]


class Tie(Record, frozen=True):
    """A tied attempt, which waits for the player to retry or to leave it."""

    character: Id
    skill: Label = ""
    bonus: Modifier = 0
    modifier: Modifier = 0
    secret: bool = False


class Task(Named, frozen=True):
    """Something to test a skill against. `done` says whether the latest attempt succeeded."""

    difficulty: Annotated[int, Meta(ge=1, le=MAX_DIFFICULTY)] = 2
    aggravation: Annotated[int, Meta(ge=0, le=MAX_AGGRAVATION)] = 0
    # None follows the difficulty.
    attempt_minutes: Annotated[int, Meta(ge=0, le=MAX_ATTEMPT_MINUTES)] | None = None
    minutes_spent: Minute = 0
    attempts: Annotated[int, Meta(ge=0, le=999_999)] = 0
    # The latest one used, which the next attempt starts from.
    skill: Label = ""
    done: bool = False
    tie: Tie | None = None
    # Others who tied when the party tried together. Each gets their turn to retry.
    later_ties: tuple[Tie, ...] = ()

    @property
    def dice(self) -> int:
        return self.difficulty + self.aggravation

    def mentions(self) -> Iterable[str]:
        return [tie.character for tie in (self.tie, *self.later_ties) if tie]

    def with_ties(self, *ties: Tie | None) -> Self:
        waiting = tuple(tie for tie in ties if tie)
        return replace(self, tie=waiting[0] if waiting else None, later_ties=waiting[1:])

    def without(self, character_id: str) -> Self:
        ties = (self.tie, *self.later_ties)
        return self.with_ties(*(tie for tie in ties if tie and tie.character != character_id))


class Runner(Named, frozen=True):
    """One in a chase: a character, or just a name. A typed `speed` overrides the sheet's."""

    quarry: bool = False
    character: Id | None = None
    speed: Count | None = None
    head_start: Feet = 0


class Chase(Record, frozen=True):
    """`refuge` is measured from where the quarries start."""

    runners: Annotated[tuple[Runner, ...], Meta(max_length=MAX_RUNNERS)] = ()
    gap: Feet = 30
    refuge: Feet | None = None

    def mentions(self) -> Iterable[str]:
        return (runner.character for runner in self.runners if runner.character)

    def without(self, character_id: str) -> Self:
        return replace(self, runners=tuple(r for r in self.runners if r.character != character_id))


class Grade(StrEnum):
    """From worst to best."""

    BOOED = "booed"
    FAILED = "failed"
    ROUTINE = "routine"
    ENJOYABLE = "enjoyable"
    GREAT = "great"
    MEMORABLE = "memorable"
    EXTRAORDINARY = "extraordinary"


class Act(Record, frozen=True):
    """One performance. It keeps names, so that the night's total survives a delete."""

    minute: Minute
    performer: Name
    talents: tuple[Name, ...]
    grade: Grade
    copper: Copper = 0


class Venue(Record, frozen=True):
    name: Label = ""
    throws_fruit: bool = False
    acts: tuple[Act, ...] = ()


class Skiing(Record, frozen=True):
    """`successes` counts those since the penalty last dropped."""

    penalty: Annotated[int, Meta(ge=0, le=FIRST_SKI_PENALTY)] = FIRST_SKI_PENALTY
    successes: Annotated[int, Meta(ge=0, le=99)] = 0
    months: Count = 0
