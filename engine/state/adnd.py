"""The parts of a sheet that only AD&D has. None means blank, which is not zero."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from engine.core.dice import parse_dice
from engine.state.record import Count, Label, Modifier, Name, Record

MAX_LEVEL = 99
MAX_CLASSES = 3
MAX_EXPERIENCE = 99_999_999
MAX_BLOWS = 20
MAX_SPELL_LEVEL = 9
MAX_TARGET = 99

Experience = Annotated[int, Meta(ge=0, le=MAX_EXPERIENCE)]
# An armour class, a THAC0 or a saving throw.
Target = Annotated[int, Meta(ge=-MAX_TARGET, le=MAX_TARGET)]
_SpellLevel = Annotated[int, Meta(ge=1, le=MAX_SPELL_LEVEL)]


class ClassGroup(StrEnum):
    WARRIOR = "warrior"
    WIZARD = "wizard"
    PRIEST = "priest"
    ROGUE = "rogue"


class Save(StrEnum):
    """In the order of the book's table."""

    PARALYSIS = "paralysis_poison_death"
    WAND = "rod_staff_wand"
    PETRIFICATION = "petrification_polymorph"
    BREATH = "breath_weapon"
    SPELL = "spell"


class Size(StrEnum):
    TINY = "T"
    SMALL = "S"
    MEDIUM = "M"
    LARGE = "L"
    HUGE = "H"
    GARGANTUAN = "G"


class Use(StrEnum):
    """How a weapon attacks. One that can be thrown also serves in melee."""

    MELEE = "melee"
    THROWN = "thrown"
    SHOT = "shot"


class Magic(StrEnum):
    WIZARD = "wizard"
    PRIEST = "priest"


class ClassLevel(Record, frozen=True):
    """`name` is as typed, and empty beside a bare level. `group` is for a class the book lacks."""

    name: Label = ""
    level: Annotated[int, Meta(ge=0, le=MAX_LEVEL)] | None = None
    experience: Experience = 0
    group: ClassGroup | None = None


class Saves(Record, frozen=True):
    """The saving throws that are typed over."""

    paralysis_poison_death: Target | None = None
    rod_staff_wand: Target | None = None
    petrification_polymorph: Target | None = None
    breath_weapon: Target | None = None
    spell: Target | None = None

    def of(self, save: Save) -> int | None:
        typed: int | None = getattr(self, save)
        return typed


class Rate(Record, frozen=True):
    """So many attacks in so many rounds, such as 3/2."""

    attacks: Annotated[int, Meta(ge=1, le=MAX_BLOWS)] = 1
    rounds: Annotated[int, Meta(ge=1, le=9)] = 1

    def __str__(self) -> str:
        return str(self.attacks) if self.rounds == 1 else f"{self.attacks}/{self.rounds}"


class AdndWeapon(Record, frozen=True):
    """The dice are the weapon's own, before any plus. `thac0` and `melee_rate` are typed over."""

    name: Name
    damage: str = "1d6"
    # None is the same as against anything else.
    large_damage: str | None = None
    speed: Count = 0
    use: Use = Use.MELEE
    rate_of_fire: Rate = Rate()
    # Short, medium and long, in yards.
    ranges: tuple[Count, Count, Count] | None = None
    plus: Modifier = 0
    specialised: bool = False
    thac0: Target | None = None
    melee_rate: Rate | None = None

    def __post_init__(self) -> None:
        parse_dice(self.damage)
        if self.large_damage is not None:
            parse_dice(self.large_damage)


class Routine(Record, frozen=True):
    """The attacks that a creature makes together in a round, such as claw, claw and bite."""

    damage: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_BLOWS)]
    name: Label = ""
    rate: Rate = Rate()

    def __post_init__(self) -> None:
        for dice in self.damage:
            parse_dice(dice)


class Spell(Record, frozen=True):
    """A spell that is held in a slot."""

    name: Name
    level: _SpellLevel = 1
    magic: Magic = Magic.WIZARD
    cast: bool = False


class TypedSlots(Record, frozen=True):
    """The number of spell slots at one level, typed over."""

    magic: Magic
    level: _SpellLevel
    count: Annotated[int, Meta(ge=0, le=99)]


class PercentSkill(Record, frozen=True):
    name: Name
    chance: Annotated[int, Meta(ge=0, le=999)] = 0
