"""Edits to the Sting half of a sheet, and to the statistics' names."""

from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.core.phrases import quoted
from engine.party.roster import tidy_name
from engine.state.campaign import Campaign
from engine.state.character import Character, Skill, Weapon
from engine.state.record import removed
from engine.state.settings import MAX_STATISTIC_NAME
from engine.sting.equipment import CUSTOM_DAMAGE, text_weapon


def rename_statistic(campaign: Campaign, statistic: int, name: str) -> Campaign:
    if len(name) > MAX_STATISTIC_NAME:
        raise Invalid(f"A statistic's name can be {MAX_STATISTIC_NAME} characters at most.")
    names = list(campaign.settings.statistic_names)
    names[statistic] = name
    if len({each.casefold() for each in names}) < len(names):
        raise Invalid("Each statistic needs a name of its own.")
    return replace(campaign, settings=replace(campaign.settings, statistic_names=tuple(names)))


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
