"""The sheet's weapons, armour and shield as items, and what the book says that things weigh.

An item in use that has the name of one of them is that same thing, and is never counted twice.
"""

import re
from collections import Counter
from functools import cache, lru_cache

from msgspec.structs import replace

from engine.adnd.sheet.tables import weapon_table, weight_tables
from engine.adnd.sheet.weapons import book_weapon, weapon_name
from engine.core.phrases import letters_of
from engine.party.armour import armour_name
from engine.state.belongings import Item
from engine.state.character import Armour, Character

SHIELD = "Shield, medium"
_MAIL = (Armour.RING, Armour.CHAIN, Armour.SCALE, Armour.SPLINT, Armour.BANDED, Armour.PLATE)
ARMOUR_NAMES = {
    **{armour: f"{armour_name(armour)} armour" for armour in Armour if armour is not Armour.NONE},
    **{armour: f"{armour_name(armour)} mail" for armour in _MAIL},
    Armour.STUDDED: "Studded leather",
    Armour.ELVEN_CHAIN: "Elven chain",
    Armour.FIELD_PLATE: "Field plate",
    Armour.FULL_PLATE: "Full plate",
}
_ARMOURS = {letters_of(name): armour for armour, name in ARMOUR_NAMES.items()}


def split_plus(name: str) -> tuple[str, int]:
    """`Long sword +1` and `+1 long sword` are a long sword and 1."""
    if plus := re.search(r"^[+-]\d\d? |\s[+-]\d\d?$|\+\d\d?$", name):
        return (name[: plus.start()] + name[plus.end() :]).strip(), int(plus[0])
    return name, 0


def armour_named(name: str) -> Armour | None:
    return _ARMOURS.get(letters_of(split_plus(name)[0]).replace("armor", "armour"))


def is_shield(name: str) -> bool:
    """Not a `Scroll of shield`."""
    plain = split_plus(name)[0].casefold()
    return bool(re.fullmatch(r"(\w+ )?(shield|buckler)(,.*| of .*)?", plain))


@lru_cache(maxsize=4096)
def gear_key(name: str) -> str:
    """The same for any two names of one weapon, one armour, or a shield."""
    if armour := armour_named(name):
        return ARMOUR_NAMES[armour]
    if is_shield(name):
        return SHIELD
    plain, plus = split_plus(name)
    weapon = book_weapon(plain)
    return f"{letters_of(weapon.name if weapon else plain)} {plus}"


@cache
def _weights() -> dict[str, float]:
    tables = weight_tables()
    named = tables.items | {name: tables.armour[each] for each, name in ARMOUR_NAMES.items()}
    return {letters_of(name): float(pounds) for name, pounds in named.items()}


@lru_cache(maxsize=4096)
def book_weight(name: str) -> float | None:
    plain = split_plus(name)[0]
    if weapon := book_weapon(plain):
        return weapon_table()[weapon.name].weight_lb
    return _weights().get(letters_of(plain), _weights().get(letters_of(gear_key(plain))))


def worn_names(character: Character) -> list[str]:
    armour = [] if character.armour is Armour.NONE else [ARMOUR_NAMES[character.armour]]
    return armour + [SHIELD] * character.shield


def not_among_items(character: Character, names: list[str]) -> list[Item]:
    """As items, those of the sheet's weapons and armour that no item in use stands for."""
    spoken_for: Counter[str] = Counter()
    for item in character.items:
        if item.in_use:
            spoken_for[gear_key(item.name)] += item.count
    gear = []
    for name in names:
        if spoken_for[key := gear_key(name)]:
            spoken_for[key] -= 1
        else:
            gear.append(Item(name, weight_lb=book_weight(name), in_use=True))
    return gear


def sheet_gear(character: Character) -> list[Item]:
    names = [*map(weapon_name, character.adnd_weapons), *worn_names(character)]
    return not_among_items(character, names)


def wearing(character: Character, armour: Armour, shield: bool) -> Character:
    """An item that was the armour or the shield is then only carried, and loses its bonus."""

    def is_taken_off(item: Item) -> bool:
        other_armour = armour_named(item.name) not in (None, armour)
        return item.in_use and (other_armour or (is_shield(item.name) and not shield))

    items = (replace(i, in_use=False) if is_taken_off(i) else i for i in character.items)
    return replace(character, armour=armour, shield=shield, items=tuple(items))
