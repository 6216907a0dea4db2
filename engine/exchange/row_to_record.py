"""Putting the values of a spreadsheet's row into a character, a price or a proficiency."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from msgspec.structs import asdict, replace

from engine.adnd.sheet.class_edits import with_classes, with_levels
from engine.adnd.sheet.classes import class_text
from engine.core.errors import Invalid
from engine.core.phrases import quoted
from engine.exchange.character_fields import NOTHING_IN_HAND
from engine.exchange.character_file import BLANK, CharacterFile
from engine.exchange.headers import STATISTIC_KEYS
from engine.exchange.incoming import Item
from engine.exchange.lists import WithoutDamage
from engine.state.character import Abilities, Character, Pool, ProficiencyKind, Weapon
from engine.state.crafting import Price
from engine.state.record import MAX_TEXT
from engine.sting.equipment import FIST

_ATTRIBUTES = frozenset(Character.__struct_fields__)
_ABILITY_KEYS = Abilities.__struct_fields__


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


def misfits(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The key of each value that the rest of its row leaves no use for, with the cause."""
    for key in (*STATISTIC_KEYS, "hit_points"):
        if key in values and values.get(f"{key}_now", 0) > values[key].maximum:
            yield f"{key}_now", f"It is above the maximum of {values[key].maximum}."
    levels = str(values.get("level", "")).count("/")
    if levels and levels != values.get("character_class", "").count("/"):
        yield "level", "The row does not name a class for each level."
    if "weapons" in values or "in_hand" in values:
        weapons = _with_damages(list(values.get("weapons", ())), values.get("damage", ()))
        yield from (("weapons", w.cause) for w in weapons if isinstance(w, WithoutDamage))
        wanted = values.get("in_hand", NOTHING_IN_HAND)
        if wanted.casefold() != NOTHING_IN_HAND and _place_of(wanted, weapons) is None:
            yield "in_hand", f"{quoted(wanted)} is not among the weapons of this row."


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
    if len(notes := "\n".join(lines)) > MAX_TEXT:
        raise Invalid(f"Notes can be {MAX_TEXT:,} characters at most.")
    return notes


def _with_sheet_data(base: Character, sheet_data: CharacterFile) -> Character:
    [carried] = sheet_data.exported_characters
    given = {
        name: value
        for name in carried.__struct_fields__
        if (value := getattr(carried, name)) != getattr(BLANK, name)
    }
    given["items"] = carried.items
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
    scores |= {key: values[key] for key in _ABILITY_KEYS if key in values}
    if isinstance(scores.get("strength"), tuple):
        scores["strength"], scores["exceptional"] = scores["strength"]
    scores = {key: score for key, score in scores.items() if score}
    changes["abilities"] = replace(base.abilities, **scores) if scores else base.abilities
    changes["weapons"] = weapons = _weapons(base, values)
    changes["wielded"] = _wielded(base, weapons, values.get("in_hand", ""))
    return _with_classes(replace(base, **changes), values)


def _with_classes(sheet: Character, values: Mapping[str, Any]) -> Character:
    """The Level column has the highest level, so the others stay unless it has changed."""
    if (text := values.get("character_class")) not in (None, class_text(sheet)):
        sheet = with_classes(sheet, text)
    if (level := values.get("level")) not in (None, sheet.level):
        # Levels that do not match the classes are in the notes.
        with suppress(Invalid):
            sheet = with_levels(sheet, str(level))
    return sheet


def _pool(before: Pool | None, values: Mapping[str, Any], key: str) -> Pool | None:
    pool: Pool | None = values.get(key, before)
    if (now := values.get(f"{key}_now")) is None or (key in values and now > values[key].maximum):
        return pool
    return Pool(now, pool.maximum if pool else max(0, now))


def _weapons(base: Character, values: Mapping[str, Any]) -> tuple[Weapon, ...]:
    """One without damage is left out, unless the sheet already has it."""
    known = {weapon.name.casefold(): weapon for weapon in base.weapons}
    weapons = []
    for each in _with_damages(list(values.get("weapons", base.weapons)), values.get("damage", ())):
        if isinstance(each, Weapon):
            weapons.append(each)
        elif own := known.get(each.name.casefold()):
            weapons.append(replace(own, skill=each.skill))
    if "weapon_skill" in values:
        weapons = [replace(each, skill=values["weapon_skill"]) for each in weapons or [FIST]]
    return tuple(weapons)


def _with_damages(
    weapons: list[Weapon | WithoutDamage], damages: Sequence[str | None]
) -> list[Weapon | WithoutDamage]:
    """Dice go to the weapons in order where it is clear which is whose, or become attacks."""
    distinct = list(dict.fromkeys(damages))
    ways = (damages, [damage for damage, _ in groupby(damages)], distinct)
    paired = next((way for way in ways if len(way) == len(weapons)), None)
    if paired is None:
        numbered = all(re.fullmatch(r"Attack(?: \d+)?", each.name) for each in weapons)
        paired = distinct if numbered or 1 in (len(weapons), len(damages)) else []
    for place, (each, damage) in enumerate(zip(weapons, paired, strict=False)):
        if damage:
            weapons[place] = Weapon(each.name, damage, each.skill, each.ranged)
    used = paired[: len(weapons)]
    for damage in distinct:
        if damage and damage not in used:
            weapons.append(Weapon(f"Attack {len(weapons) + 1}" if weapons else "Attack", damage))
    return weapons


def _place_of(wanted: str, weapons: Sequence[Weapon | WithoutDamage]) -> int | None:
    """By its number in the list, or by its name."""
    numbers = [str(place + 1) for place in range(len(weapons))]
    for options in (numbers, [weapon.name.casefold() for weapon in weapons]):
        if wanted.casefold() in options:
            return options.index(wanted.casefold())
    return None


def _wielded(base: Character, weapons: tuple[Weapon, ...], in_hand: str) -> int | None:
    if in_hand.casefold() == NOTHING_IN_HAND:
        return None
    if (place := _place_of(in_hand, weapons)) is not None:
        return place
    names = [weapon.name.casefold() for weapon in weapons]
    if base.weapons and names == [weapon.name.casefold() for weapon in base.weapons]:
        return base.wielded
    return 0 if weapons else None
