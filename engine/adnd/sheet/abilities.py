"""What ability scores add in a fight. A blank score adjusts nothing."""

import re

from msgspec.structs import replace

from engine.adnd.sheet.tables import ability_tables, row_at
from engine.core.breakdown import Origin, Term
from engine.core.errors import Invalid
from engine.core.phrases import parse_whole
from engine.state.character import MAX_ABILITY, Abilities, Ability

# A score, and the percentile of an exceptional Strength. 18/00 is 100.
Score = tuple[int | None, int | None]


def parse_strength(text: str) -> Score:
    """Read `17`, `18/76`, `18(76)` or `18/00`."""
    if not text.strip():
        return None, None
    if not (match := re.fullmatch(r"\s*(\d+)\s*[/(]\s*(\d*)\)?\s*", text)):
        return parse_whole(text, 1, MAX_ABILITY), None
    if match[1] != "18":
        raise Invalid("Only a Strength of 18 can be exceptional, such as 18/76.")
    if match[2] in ("00", "100"):
        return 18, 100
    if len(match[2]) not in (1, 2) or not int(match[2]):
        raise Invalid("Exceptional Strength runs from 18/01 to 18/00.")
    return 18, int(match[2])


def strength_of(abilities: Abilities) -> Score:
    return abilities.strength, abilities.exceptional if abilities.strength == 18 else None


def with_strength(abilities: Abilities, strength: Score) -> Abilities:
    return replace(abilities, strength=strength[0], exceptional=strength[1])


def format_strength(strength: Score) -> str:
    score, exceptional = strength
    return f"{score}/{exceptional % 100:02}" if exceptional else str(score or "")


def score_text(abilities: Abilities, ability: Ability) -> str:
    if ability is Ability.STRENGTH:
        return format_strength(strength_of(abilities))
    return str(abilities.of(ability) or "")


def _term(abilities: Abilities, ability: Ability, column: int) -> Term:
    tables, (_, exceptional) = ability_tables(), strength_of(abilities)
    if (score := abilities.of(ability)) is None:
        value = 0
    elif ability is Ability.STRENGTH and exceptional:
        value = row_at(tables.exceptional_strength, exceptional)[column]
    else:
        value = row_at(getattr(tables, ability), score)[column]
    return Term(f"{ability.capitalize()} {score_text(abilities, ability)}", value, Origin.BOOK)


def strength_to_hit(abilities: Abilities) -> Term:
    return _term(abilities, Ability.STRENGTH, 0)


def strength_damage(abilities: Abilities) -> Term:
    return _term(abilities, Ability.STRENGTH, 1)


def missile_adjustment(abilities: Abilities) -> Term:
    return _term(abilities, Ability.DEXTERITY, 0)


def defence_adjustment(abilities: Abilities) -> Term:
    return _term(abilities, Ability.DEXTERITY, 1)


def hit_point_adjustment(abilities: Abilities, *, warrior: bool) -> Term:
    return _term(abilities, Ability.CONSTITUTION, 0 if warrior else 1)
