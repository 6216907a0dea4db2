"""The fight in progress, wounds that wait for a choice, and encounters prepared ahead."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from engine.core.dice import parse_dice
from engine.state.record import Count, Id, Label, Modifier, Name, Named, Record, Text

MAX_FIGHTERS = 2000
PARTY = "Party"
FOES = "Foes"

RangeDice = Annotated[int, Meta(ge=2, le=4)]


class Condition(Record, frozen=True):
    """`rounds` is how many are left; None lasts until it is removed."""

    text: Name
    rounds: Annotated[int, Meta(ge=1, le=9999)] | None = None


class Fighter(Record, frozen=True):
    """A character's place in the fight. Wounds and weapons stay on the sheet."""

    id: Id
    side: Name
    target: Id | None = None
    # Set when the GM aims this fighter at someone who is already unconscious.
    finishing: bool = False
    # Only parries.
    holds: bool = False
    fled: bool = False
    hidden: bool = False
    range_dice: RangeDice = 3
    modifier: Modifier = 0
    conditions: tuple[Condition, ...] = ()
    # The sum of the three statistics at the start of each round, up to the latest one rolled.
    points_by_round: tuple[int, ...] = ()


class Blow(Record, frozen=True):
    """A blow that has been won and not yet landed, with the dice of the moment it was won."""

    attacker: Id
    defender: Id
    weapon: Name
    damage: str
    armour: str
    shield: bool = False

    def __post_init__(self) -> None:
        parse_dice(self.damage)
        parse_dice(self.armour)


class Fight(Record, frozen=True, dict=True):
    """`round` is the one being played if `mid_round`, and otherwise the next."""

    name: Label = ""
    round: Annotated[int, Meta(ge=1, le=999_999)] = 1
    mid_round: bool = False
    fighters: Annotated[tuple[Fighter, ...], Meta(max_length=MAX_FIGHTERS)] = ()
    blows: tuple[Blow, ...] = ()
    # With this off, the GM picks the statistic for every creature's wound.
    automatic_choice: bool = True

    @cached_property
    def by_id(self) -> dict[str, Fighter]:
        return {fighter.id: fighter for fighter in self.fighters}

    @cached_property
    def hidden_ids(self) -> frozenset[str]:
        return frozenset(fighter.id for fighter in self.fighters if fighter.hidden)

    def mentions(self) -> Iterable[str]:
        for fighter in self.fighters:
            yield fighter.id
            if fighter.target:
                yield fighter.target
        for blow in self.blows:
            yield from (blow.attacker, blow.defender)

    def without(self, character_id: str) -> Self:
        fighters = tuple(
            replace(fighter, target=None, finishing=False)
            if fighter.target == character_id
            else fighter
            for fighter in self.fighters
            if fighter.id != character_id
        )
        blows = tuple(b for b in self.blows if character_id not in (b.attacker, b.defender))
        return replace(self, fighters=fighters, blows=blows)


class PendingWound(Record, frozen=True):
    """A wound that waits for someone to choose its statistic."""

    character: Id
    points: Annotated[int, Meta(ge=1, le=9999)]
    cause: Text
    secret: bool = False
    # Whoever `cause` names. That one may have gone.
    by: Id | None = None


class Group(Record, frozen=True):
    """Copies of a bestiary entry, or one character of the roster."""

    character: Id
    count: Count = 1
    side: Name = FOES
    hidden: bool = False
    range_dice: RangeDice = 3


class Encounter(Named, frozen=True):
    groups: tuple[Group, ...] = ()
    notes: Text = ""

    def mentions(self) -> Iterable[str]:
        return (group.character for group in self.groups)

    def without(self, character_id: str) -> Self:
        return replace(self, groups=tuple(g for g in self.groups if g.character != character_id))
