"""Making and repair projects, and the campaign's price list."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from engine.core.breakdown import Breakdown
from engine.state.record import Copper, Id, Label, Minute, Modifier, Name, Named, Record, Text

MAX_PRICES = 10_000
MAX_SCORE = 99

Face = Annotated[int, Meta(ge=1, le=20)]


class Price(Record, frozen=True):
    name: Name
    price_cp: Copper
    notes: Text = ""


class Job(StrEnum):
    MAKE = "make"
    REPAIR = "repair"


class Quality(StrEnum):
    VERY_SIMPLE = "very_simple"
    TYPICAL = "typical"
    HIGH_QUALITY = "high_quality"
    COMPLEX = "complex"


class Span(StrEnum):
    DAY = "day"
    WEEK = "week"


class Materials(StrEnum):
    PAID = "paid"
    BARTERED = "bartered"
    FREE = "free"


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILED = "failed"
    BOTCHED = "botched"
    BROKEN = "broken"


class State(StrEnum):
    PLANNED = "planned"
    OPEN = "open"
    BOTCHED = "botched"
    BROKEN = "broken"
    DONE = "done"


class Hand(Record, frozen=True):
    """Someone hired, who has no sheet. Without a score the hand is untrained."""

    name: Name = "Hired hand"
    score: Annotated[int, Meta(ge=0, le=MAX_SCORE)] | None = None
    daily_wage_cp: Copper = 0


class Period(Record, frozen=True):
    """A day or a week of work as it happened, whatever becomes of the crafter's sheet."""

    start: Minute
    span: Span
    who: Name
    needs: Breakdown
    check: Face
    outcome: Outcome
    second: Face | None = None
    score: Annotated[int, Meta(ge=0, le=999)] = 0
    # The GM's modifier to the second die.
    modifier: Modifier = 0
    # The worth of the materials that a failure spoiled.
    lost_cp: Copper = 0
    # Coin that left a purse, for wages and for spoiled materials.
    paid_cp: Copper = 0
    # Where the run of work that this period belongs to began. None in downtime.
    run_start: Minute | None = None
    # Who worked and who healed meanwhile: neither is free for other work in the same days.
    crafter: Id | None = None
    healed: tuple[Id, ...] = ()


class Project(Named, frozen=True):
    """`name` is the item. A character is the `crafter`, or else a `patron` hires a `hand`."""

    job: Job = Job.MAKE
    price_cp: Copper = 0
    quality: Quality = Quality.TYPICAL
    materials: Materials = Materials.PAID
    crafter: Id | None = None
    proficiency: Label = ""
    hand: Hand | None = None
    patron: Id | None = None
    improvised: bool = False
    span: Span = Span.WEEK
    modifier: Modifier = 0
    # What the GM lets the untrained roll under, where the rules have no number.
    ruled_needs: Annotated[int, Meta(ge=1, le=20)] | None = None
    state: State = State.PLANNED
    abandoned: bool = False
    started: Minute = 0
    materials_paid_cp: Copper = 0
    periods: tuple[Period, ...] = ()

    @property
    def owner(self) -> str | None:
        """Whose purse pays, and whose sheet lists the finished item."""
        return self.crafter or self.patron

    @property
    def is_active(self) -> bool:
        return not self.abandoned and self.state not in (State.DONE, State.BROKEN)

    def mentions(self) -> Iterable[str]:
        return [someone for someone in (self.crafter, self.patron) if someone]

    def without(self, character_id: str) -> Self:
        patron = None if self.patron == character_id else self.patron
        if self.crafter == character_id:
            return replace(self, crafter=None, proficiency="", patron=patron)
        return replace(self, patron=patron)
