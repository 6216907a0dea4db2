"""How a learner's chance on skis grows."""

from engine.adnd.checks.rules import chance
from engine.adnd.skiing import rules
from engine.core.dice import D20
from engine.state.character import Character
from engine.state.checks import FIRST_SKI_PENALTY


def chance_by_penalty(character: Character, modifier: int = 0) -> dict[int, float]:
    """From the first day to proficiency. Empty while an ability is blank."""
    if (target := rules.target(character)) is None:
        return {}
    proficient = target.total + rules.penalty(character) + modifier
    return {each: chance(D20, proficient - each) for each in range(FIRST_SKI_PENALTY, -1, -1)}
