"""How much of a scout a character is."""

import re
from enum import StrEnum

from msgspec.structs import replace

from engine.adnd.checks.rules import ability_working
from engine.adnd.sheet import proficiencies
from engine.adnd.sheet.classes import has_class
from engine.core.breakdown import Breakdown, Origin, Rule
from engine.core.phrases import listed
from engine.state.character import Ability, Character, Proficiency

PROFICIENCIES = ("Alertness", "Hunting", "Survival", "Tracking", "Trailing", "Observation")
USUAL = Ability.PERCEPTION


class Scouting(StrEnum):
    NONE = "none"
    SOME = "some"
    EXPERIENCED = "experienced"
    EXPERT = "expert"


_BONUS = {Scouting.EXPERIENCED: 2, Scouting.EXPERT: 4}


def known(character: Character) -> list[str]:
    """Which of the six this character has. Variants of one count once."""
    return [name for name in PROFICIENCIES if proficiencies.held(character, name)]


def _expert_as(character: Character) -> str | None:
    if has_class(character, "ranger"):
        return "Ranger"
    return "Scout kit" if "scout" in re.findall(r"\w+", character.kit.casefold()) else None


def level(character: Character) -> Scouting:
    if _expert_as(character):
        return Scouting.EXPERT
    return (Scouting.NONE, Scouting.SOME, Scouting.EXPERIENCED)[min(2, len(known(character)))]


def plays_from_history(character: Character) -> bool:
    """The tick counts only for one who has nothing better."""
    return character.scouts_from_history and level(character) is Scouting.NONE


def may_scout(character: Character) -> bool:
    return character.scouts_from_history or level(character) is not Scouting.NONE


def grounds(character: Character) -> str:
    """Why the level is what it is."""
    if plays_from_history(character):
        penalty = character.scouting_penalty
        return f"Plays it from history, at -{penalty}" if penalty else "Plays it from history"
    names = known(character)
    count = f"{len(names)} of {len(PROFICIENCIES)}"
    held = f"{count}: {listed(names)}" if names else ""
    return "; ".join(filter(None, (_expert_as(character), held))) or f"{count} proficiencies"


def usable(character: Character) -> list[Proficiency]:
    """The character's scouting proficiencies, each variant by itself."""
    return [
        each
        for each in proficiencies.all_held(character)
        if proficiencies.split_name(each.name)[0].capitalize() in PROFICIENCIES
    ]


def target(
    character: Character, own: proficiencies.OwnList, ability: Ability | None
) -> Breakdown | None:
    """The ability named, or else the best of Perception and the scouting proficiencies.

    None while that ability, or Perception, is blank.
    """
    if (score := ability_working(character, ability or USUAL)) is None:
        return None
    if ability is None:
        scores = (proficiencies.score(character, each, own) for each in usable(character))
        score = max((score, *filter(None, scores)), key=lambda each: each.total)
    working = replace(score, title=f"Scouting ({score.title})", rule=Rule.SCOUTING)
    if (its_level := level(character)) is Scouting.NONE:
        return working.plus("Played from history", -character.scouting_penalty, Origin.GM)
    return working.plus(f"{its_level.capitalize()} scout", _BONUS.get(its_level, 0), Origin.RULING)
