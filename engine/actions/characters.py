"""The roster, and edits to a sheet."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from msgspec.structs import replace

from engine.actions.journal import record
from engine.errors import Invalid
from engine.lengths import format_length, parse_length
from engine.money import format_money
from engine.phrases import quoted
from engine.referee import Referee
from engine.rules import proficiencies
from engine.rules.equipment import CUSTOM_DAMAGE, text_weapon
from engine.state.campaign import Campaign
from engine.state.character import (
    MAX_HEIGHT_IN,
    Character,
    Kind,
    Pool,
    Proficiency,
    PurseMovement,
    Skill,
    Weapon,
    WeaponProficiency,
)
from engine.state.journal import Topic
from engine.state.record import MAX_NAME, Named, new_id, removed


def tidy_name(text: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise Invalid("A name is needed.")
    if len(name) > MAX_NAME:
        raise Invalid(f"A name can be {MAX_NAME} characters at most.")
    return name


def unique_name(records: Iterable[Named], record_id: str, text: str, noun: str) -> str:
    """The name tidied, unless another of the records has it. `noun` is such as `a cliff`."""
    name = tidy_name(text)
    for other in records:
        if other.name.casefold() == name.casefold() and other.id != record_id:
            raise Invalid(f"There is already {noun} called {quoted(other.name)}.")
    return name


def parse_height(text: str) -> float:
    inches = parse_length(text)
    if re.fullmatch(r"\s*\d+\s*", text) and inches > 20 * 12:
        raise Invalid(f"Is that feet or inches? Type {text.strip()}' or {text.strip()}\".")
    if not 0 < inches <= MAX_HEIGHT_IN:
        raise Invalid(f"A height is more than 0 and at most {format_length(MAX_HEIGHT_IN)}.")
    return inches


def numbered_names(campaign: Campaign, name: str, first: int = 1) -> Iterator[str]:
    """`Bandit 4`, `Bandit 5`...: past every number in use, so that a gap is never refilled."""
    stem = name[: MAX_NAME - 10]
    numbered = re.compile(rf"{re.escape(stem.casefold())} (\d{{1,6}})")
    names = {character.name.casefold() for character in campaign.characters}
    used = [int(match[1]) for other in names if (match := numbered.fullmatch(other))]
    labels = (f"{stem} {number}" for number in count(max([first - 1, *used]) + 1))
    return (label for label in labels if label.casefold() not in names)


def named(campaign: Campaign, name: str) -> Character | None:
    wanted = name.casefold()
    return next((c for c in campaign.characters if c.name.casefold() == wanted), None)


def free_name(campaign: Campaign, name: str) -> str:
    return next(numbered_names(campaign, name, first=2)) if named(campaign, name) else name


def add_character(campaign: Campaign, character: Character) -> Campaign:
    """Names are told apart at the table and in commands, so a second Wren becomes Wren 2."""
    name = free_name(campaign, tidy_name(character.name))
    return campaign.with_character(replace(character, name=name))


def duplicate_character(campaign: Campaign, character_id: str) -> Campaign:
    copy = replace(campaign.character(character_id), id=new_id(), copy_of=None)
    return add_character(campaign, copy)


def with_name(campaign: Campaign, character: Character, text: str) -> Character:
    return replace(character, name=unique_name(campaign.characters, character.id, text, "someone"))


def with_kind(campaign: Campaign, character: Character, kind: Kind) -> Character:
    """A copy that becomes an NPC, such as a captured bandit, outlasts its fight."""
    if kind is character.kind:
        return character
    if kind is Kind.CREATURE and character.id in campaign.fight.by_id:
        raise Invalid(f"Take {character.name} out of the fight first: creatures fight as copies.")
    return replace(character, kind=kind, copy_of=None)


def with_maximum(pool: Pool | None, maximum: int | None) -> Pool | None:
    """A new maximum keeps the points that have been lost."""
    return None if maximum is None else Pool(maximum - (pool.lost if pool else 0), maximum)


def with_current(pool: Pool | None, current: int | None) -> Pool | None:
    if pool is None:
        return None if current is None else Pool(current, max(0, current))
    return Pool(pool.maximum if current is None else current, pool.maximum)


def with_skill(character: Character, name: str, bonus: int = 0) -> Character:
    skill = Skill(tidy_name(name), bonus)
    if any(other.name.casefold() == skill.name.casefold() for other in character.skills):
        raise Invalid(f"{character.name} already has {quoted(skill.name)}.")
    return replace(character, skills=(*character.skills, skill))


def with_weapon(character: Character, name: str, skill: int = 0) -> Character:
    """The rule text's weapon of this name, or a custom one. The first is taken in hand."""
    weapon = replace(text_weapon(name) or Weapon(tidy_name(name), CUSTOM_DAMAGE), skill=skill)
    wielded = character.wielded if character.weapons else 0
    return replace(character, weapons=(*character.weapons, weapon), wielded=wielded)


def without_weapon(character: Character, position: int) -> Character:
    wielded = character.wielded
    if wielded is not None and wielded >= position:
        wielded = None if wielded == position else wielded - 1
    return replace(character, weapons=removed(character.weapons, position), wielded=wielded)


def with_proficiency(
    character: Character, name: str, own: proficiencies.OwnList, score: int | None = None
) -> Character:
    name = tidy_name(name)
    key = proficiencies.split_name(name)
    if any(proficiencies.split_name(other.name) == key for other in character.proficiencies):
        raise Invalid(f"{character.name} already has {quoted(name)}. Add a slot to it instead.")
    kind = proficiencies.kind_of(name, own)
    if kind and kind.name.casefold() == name.casefold():
        name = kind.name
    proficiency = Proficiency(name, kind.slots if kind else 1, score)
    return replace(character, proficiencies=(*character.proficiencies, proficiency))


def with_weapon_proficiency(character: Character, name: str) -> Character:
    added = WeaponProficiency(tidy_name(name))
    return replace(character, weapon_proficiencies=(*character.weapon_proficiencies, added))


def move_coin(campaign: Campaign, character_id: str, copper: int, reason: str) -> Campaign:
    """Pay into the purse, or out of it if negative, and list the movement on the sheet."""
    character = campaign.character(character_id)
    if character.purse_cp + copper < 0:
        raise Invalid(
            f"{character.name} has {format_money(character.purse_cp)}, "
            f"and this costs {format_money(-copper)}."
        )
    if not copper:
        return campaign
    movements = (*character.purse_movements, PurseMovement(campaign.minute, reason, copper))
    return campaign.with_character(
        replace(character, purse_cp=character.purse_cp + copper, purse_movements=movements)
    )


def give_coin(campaign: Campaign, referee: Referee, *, character_id: str, copper: int) -> Campaign:
    """Coin that the GM hands out, or charges if negative."""
    if not copper:
        raise Invalid("The sum must be at least 1 cp.")
    reason, verb = ("Received", "receives") if copper > 0 else ("Spent", "spends")
    campaign = move_coin(campaign, character_id, copper, reason)
    character = campaign.character(character_id)
    amount, purse = format_money(abs(copper)), format_money(character.purse_cp)
    text = f"{character.name} {verb} {amount}, and now has {purse}."
    return record(campaign, referee, Topic.SHEET, text, about=[character])
