"""Named cliffs, and the climb under way on each."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from engine.state.character import Armour, Encumbrance
from engine.state.record import Id, Modifier, Name, Named, Record

MAX_HEIGHT_FT = 99_999
MAX_MOVEMENT = 999
MAX_OWN_MODIFIERS = 12

Percentage = Annotated[int, Meta(ge=0, le=100)]


class Surface(StrEnum):
    VERY_SMOOTH = "very_smooth"
    SMOOTH_CRACKED = "smooth_cracked"
    ROUGH = "rough"
    ROUGH_LEDGES = "rough_ledges"
    ICE_WALL = "ice_wall"
    TREE = "tree"
    SLOPING_WALL = "sloping_wall"


class Footing(StrEnum):
    """The condition of the surface."""

    DRY = "dry"
    SLIGHTLY_SLIPPERY = "slightly_slippery"
    SLIPPERY = "slippery"


class Feature(StrEnum):
    """The rule text's climbing modifiers, but for the rope."""

    HANDHOLDS = "handholds"
    SLOPED_INWARD = "sloped_inward"
    SLOPED_OUTWARD = "sloped_outward"


class OwnModifier(Record, frozen=True):
    name: Name
    value: Modifier


class Attempt(Record, frozen=True):
    """A climber's latest check. `chance` is before any modifier typed with the roll."""

    chance: Percentage
    needed: Percentage
    roll: Percentage
    success: bool
    fell: bool = False
    on_rope: bool = False


class Climber(Record, frozen=True):
    """What holds for one character on this climb only. None follows the sheet."""

    id: Id
    # None takes the party's living members along, and nobody else.
    joins: bool | None = None
    armour: Armour | None = None
    encumbrance: Encumbrance | None = None
    lost_percent: Percentage | None = None
    gear: bool | None = None
    deemed: bool | None = None
    # The current movement rate, after encumbrance.
    movement: Annotated[int, Meta(ge=1, le=MAX_MOVEMENT)] | None = None
    carrying: Id | None = None
    attempt: Attempt | None = None

    def as_on_sheet(self) -> "Climber":
        return Climber(self.id, self.joins, carrying=self.carrying, attempt=self.attempt)

    @property
    def differs(self) -> bool:
        """Whether anything of the sheet is tried differently."""
        return self != self.as_on_sheet()


class Cliff(Named, frozen=True):
    height_ft: Annotated[int, Meta(ge=1, le=MAX_HEIGHT_FT)] = 30
    surface: Surface = Surface.ROUGH
    footing: Footing = Footing.DRY
    features: tuple[Feature, ...] = ()
    own_modifiers: Annotated[tuple[OwnModifier, ...], Meta(max_length=MAX_OWN_MODIFIERS)] = ()
    climbers: tuple[Climber, ...] = ()
    rope_fixed: bool = False

    def climber(self, character_id: str) -> Climber:
        return next((c for c in self.climbers if c.id == character_id), Climber(character_id))

    def with_climber(self, climber: Climber) -> Self:
        others = tuple(other for other in self.climbers if other.id != climber.id)
        is_plain = climber == Climber(climber.id)
        return replace(self, climbers=others if is_plain else (*others, climber))

    def mentions(self) -> Iterable[str]:
        for climber in self.climbers:
            yield climber.id
            if climber.carrying:
                yield climber.carrying

    def without(self, character_id: str) -> Self:
        climbers = tuple(
            replace(climber, carrying=None) if climber.carrying == character_id else climber
            for climber in self.climbers
            if climber.id != character_id
        )
        return replace(self, climbers=climbers)
