"""Putting the values of a spreadsheet's row into a character, a price or a proficiency."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from engine.adnd.sheet.class_edits import with_classes, with_levels
from engine.adnd.sheet.classes import class_text
from engine.core.errors import Invalid
from engine.core.phrases import quoted
from engine.exchange.character_fields import NOTHING_IN_HAND
from engine.exchange.character_file import BLANK, CharacterFile
from engine.exchange.delivery import Item
from engine.exchange.headers import STATISTIC_KEYS
from engine.state.character import Ability, Character, Pool, ProficiencyKind, Weapon
from engine.state.crafting import Price
from engine.state.record import MAX_TEXT
from engine.sting.equipment import FIST

_ATTRIBUTES = frozenset(Character.__struct_fields__)
_ABILITY_KEYS = tuple(map(str, Ability))


def with_row(base: Item, values: Mapping[str, Any]) -> Item:
    """The record with what a row gives. What the row leaves blank stays as it is."""
    notes = _notes(base.notes, values)
    if isinstance(base, Character):
        base = _with_sheet_data(base, values["sheet_data"]) if "sheet_data" in values else base
        return _filled(base, {**values, "notes": notes})
    if isinstance(base, Price):
        return replace(base, price_cp=values["price"], notes=notes)
    ability, modifier = values.get("ability", (base.ability, base.modifier))
    modifier = values.get("modifier", modifier)
    if ability and modifier is None:
        modifier = base.modifier or 0
    return ProficiencyKind(base.name, values.get("slots", base.slots), ability, modifier, notes)


def _notes(before: str, values: Mapping[str, Any]) -> str:
    """A Notes cell replaces the notes. A kept cell replaces its own line, or adds one."""
    notes: str = values.get("notes", before)
    notes = before if notes == before.strip() else notes
    kept: tuple[str, ...] = values.get("kept", ())
    lines = notes.split("\n") if notes else []
    earlier = () if "notes" in values else enumerate(lines)
    places = {
        line.partition(": ")[0]: i for i, line in earlier if ": " in line and line not in kept
    }
    for line in kept:
        if f"\n{line}\n" in f"\n{notes}\n":
            continue
        if (place := places.pop(line.partition(": ")[0], None)) is None:
            lines.append(line)
        else:
            lines[place] = line
    return "\n".join(lines)[:MAX_TEXT]


def _with_sheet_data(base: Character, sheet_data: CharacterFile) -> Character:
    [carried] = sheet_data.exported_characters
    given = {
        name: value
        for name in carried.__struct_fields__
        if (value := getattr(carried, name)) != getattr(BLANK, name)
    }
    if "weapons" in given:
        given["wielded"] = carried.wielded
    return replace(base, **given | {"id": base.id, "name": base.name, "copy_of": base.copy_of})


def _filled(base: Character, values: Mapping[str, Any]) -> Character:
    changes = {key: value for key, value in values.items() if key in _ATTRIBUTES}
    if "armour" in values:
        changes["armour"], with_shield = values["armour"]
        changes |= {"shield": True} if with_shield else {}
    pools = zip(values.get("statistics", base.statistics), STATISTIC_KEYS, strict=True)
    statistics = tuple(_pool(pool, values, key) for pool, key in pools)
    changes["statistics"] = statistics if any(statistics) else base.statistics
    changes["hit_points"] = _pool(base.hit_points, values, "hit_points")
    scores = asdict(values["abilities"]) if "abilities" in values else {}
    scores = {key: score for key in _ABILITY_KEYS if (score := values.get(key, scores.get(key)))}
    changes["abilities"] = replace(base.abilities, **scores) if scores else base.abilities
    changes["weapons"] = weapons = _weapons(base, values)
    changes["wielded"] = _wielded(base, weapons, values.get("in_hand"))
    return _with_classes(replace(base, **changes), values)


def _with_classes(sheet: Character, values: Mapping[str, Any]) -> Character:
    """The Level column has the highest level, so the others stay unless it has changed."""
    if (text := values.get("character_class")) not in (None, class_text(sheet)):
        sheet = with_classes(sheet, text)
    if (level := values.get("level")) not in (None, sheet.level):
        sheet = with_levels(sheet, str(level))
    return sheet


def _pool(before: Pool | None, values: Mapping[str, Any], key: str) -> Pool | None:
    pool: Pool | None = values.get(key, before)
    if (now := values.get(f"{key}_now")) is None:
        return pool
    return Pool(now, pool.maximum if pool else max(0, now))


def _weapons(base: Character, values: Mapping[str, Any]) -> tuple[Weapon, ...]:
    weapons = list(values.get("weapons", base.weapons))
    for place, damage in enumerate(values.get("damage", ())):
        if place < len(weapons):
            weapons[place] = replace(weapons[place], damage=damage)
        else:
            weapons.append(Weapon(f"Attack {place + 1}" if place else "Attack", damage))
    if "weapon_skill" in values:
        weapons = [replace(each, skill=values["weapon_skill"]) for each in weapons or [FIST]]
    return tuple(weapons)


def _wielded(base: Character, weapons: tuple[Weapon, ...], in_hand: str | None) -> int | None:
    names = [weapon.name.casefold() for weapon in weapons]
    if in_hand is None:
        if base.weapons and names == [weapon.name.casefold() for weapon in base.weapons]:
            return base.wielded
        return 0 if weapons else None
    if in_hand.casefold() == NOTHING_IN_HAND:
        return None
    for options in ([str(place + 1) for place in range(len(names))], names):
        if in_hand.casefold() in options:
            return options.index(in_hand.casefold())
    raise Invalid(f"{quoted(in_hand)} is in hand but not among the weapons.")
