"""The book's tables behind a sheet. A table keyed by numbers has a row where a figure changes."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

from engine.core.book import book_table
from engine.state.adnd import ClassGroup, Magic, Size, Use
from engine.state.character import Ability, Armour, Encumbrance

T = TypeVar("T")


def row_at(rows: Mapping[int, T], number: int) -> T:
    """The row that covers this level or score. Past either end, it is the nearest."""
    return rows[max([first for first in rows if first <= number] or [min(rows)])]


class BookClass(Struct, frozen=True):
    group: ClassGroup
    prime_requisites: tuple[Ability, ...]
    # From level 1.
    experience: tuple[int, ...]
    experience_restarts_after: int | None = None
    magic: Magic | None = None
    spell_table: str = ""


class BookGroup(Struct, frozen=True):
    hit_die: int
    last_rolled_level: int
    fixed_hit_points: int
    weapon_slots: int
    levels_a_weapon_slot: int
    non_proficiency: int
    # From level 1.
    thac0: tuple[int, ...]
    saves: dict[int, tuple[int, ...]]


class ClassTables(Struct, frozen=True):
    classes: dict[str, BookClass]
    groups: dict[ClassGroup, BookGroup]
    # Attacks, and the rounds that they take.
    warrior_attacks: dict[int, tuple[int, int]]
    specialist_attacks: dict[int, tuple[int, int]]
    backstab: dict[int, int]
    spell_slots: dict[str, dict[int, tuple[int, ...]]]


class AbilityTables(Struct, frozen=True):
    # To hit, and damage.
    strength: dict[int, tuple[int, int]]
    exceptional_strength: dict[int, tuple[int, int]]
    # Missiles, and armour class.
    dexterity: dict[int, tuple[int, int]]
    # Hit points a level for warriors, and for others.
    constitution: dict[int, tuple[int, int]]
    wisdom_spells: dict[int, tuple[int, ...]]


class ArmourTables(Struct, frozen=True):
    armour_class: dict[Armour, int]
    # To hit, and armour class.
    encumbrance: dict[Encumbrance, tuple[int, int]]


class WeightTables(Struct, frozen=True):
    # The most pounds that are no load, and a light, a moderate and a heavy one.
    strength: dict[int, tuple[int, ...]]
    exceptional_strength: dict[int, tuple[int, ...]]
    # The most pounds that are no load, above Strength 18.
    allowance: dict[int, int]
    armour: dict[Armour, int]
    items: dict[str, float]


class BookWeapon(Struct, frozen=True):
    damage: str
    large_damage: str
    speed: int
    cost_cp: int
    weight_lb: float
    use: Use = Use.MELEE
    rate_of_fire: str = "1"
    ranges: tuple[int, int, int] | None = None


class HitDiceTables(Struct, frozen=True):
    thac0: dict[int, int]
    experience: dict[int, int]
    experience_a_further_die: int
    speed: dict[Size, int]


class_tables = book_table("classes", ClassTables)
ability_tables = book_table("abilities", AbilityTables)
armour_tables = book_table("armour", ArmourTables)
weight_tables = book_table("weights", WeightTables)
weapon_table = book_table("weapons", dict[str, BookWeapon])
hit_dice_tables = book_table("hit_dice", HitDiceTables)
