"""Skiing, which is learnt by doing it."""

from msgspec.structs import replace

from engine.adnd.sheet import proficiencies
from engine.core.breakdown import Breakdown, Origin, Rule, Term
from engine.state.character import Ability, Character
from engine.state.checks import Skiing
from engine.state.settings import Settings

ABILITIES = (Ability.STRENGTH, Ability.DEXTERITY, Ability.CONSTITUTION)
_AUTOMATIC = ("Mountaineering", "Survival (arctic)", "Tracking (arctic)")


def automatic_from(character: Character) -> str | None:
    """The proficiency that makes this character a skier from the start."""
    return next((name for name in _AUTOMATIC if proficiencies.held(character, name)), None)


def penalty(character: Character) -> int:
    return 0 if automatic_from(character) else character.skiing.penalty


def target(character: Character) -> Breakdown | None:
    """None while one of the three abilities is blank."""
    scores = [score for ability in ABILITIES if (score := character.abilities.of(ability))]
    if len(scores) < len(ABILITIES):
        return None
    label = "Average of Str {}, Dex {}, Con {}".format(*scores)
    working = Breakdown("Skiing", (Term(label, sum(scores) // 3, Origin.TEXT),), Rule.SKIING)
    if source := automatic_from(character):
        return working.noted(f"Proficient through {source}.")
    return working.plus("Learner's penalty", -character.skiing.penalty, Origin.TEXT)


def next_step(character: Character, settings: Settings) -> str:
    if source := automatic_from(character):
        return f"proficient through {source}"
    learnt = character.skiing
    return (
        f"successes {learnt.successes} of {settings.ski_successes}"
        if learnt.penalty
        else "proficient"
    )


def progress(character: Character, settings: Settings) -> str:
    step, left = next_step(character, settings), penalty(character)
    return f"penalty {left}, {step}" if left else step


def _improved(learnt: Skiing) -> Skiing:
    return replace(learnt, penalty=max(0, learnt.penalty - 1), successes=0)


def after_success(learnt: Skiing, settings: Settings) -> Skiing:
    if learnt.successes + 1 >= settings.ski_successes:
        return _improved(learnt)
    return replace(learnt, successes=learnt.successes + 1)


def after_month(learnt: Skiing) -> Skiing:
    return replace(_improved(learnt), months=learnt.months + 1)
