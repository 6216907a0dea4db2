"""Playing actions with known dice, and building characters for them."""

from functools import partial
from random import Random

from msgspec.structs import replace

from engine.action import perform
from engine.adnd.sheet.class_edits import with_classes, with_levels
from engine.core.dice import parse_throw
from engine.core.referee import DiceMode, Forbidden, Referee, RollNeeded, ValueNeeded
from engine.state.campaign import new_campaign
from engine.state.character import Character, Pool
from engine.sting.sheet import with_weapon


def play(campaign, action, dice=(), *, values=(), go_ahead=False, **inputs):
    """Run an action as the window does, typing `dice` and `values` in the order asked.

    `dice` may also be a function from the question to the total. Forbidden is raised unless the
    GM goes ahead, and so is a question for which no answer is left.
    """
    referee = Referee(Random(0), DiceMode.TYPED)
    totals, values = iter(() if callable(dice) else dice), iter(values)
    while True:
        try:
            return perform(campaign, partial(action, **inputs), referee)
        except RollNeeded as question:
            total = dice(question) if callable(dice) else next(totals, None)
            if total is None:
                raise
            referee.answer_roll(question, parse_throw(str(total), question.dice), question.modifier)
        except ValueNeeded as question:
            if (value := next(values, None)) is None:
                raise
            referee.answer_value(question, str(value))
        except Forbidden as question:
            if not go_ahead:
                raise
            referee.go_ahead(question)


def rolled(campaign, action, random, **inputs):
    """Run an action with the app rolling every die."""
    return perform(campaign, partial(action, **inputs), Referee(random, DiceMode.ROLLED))


def character(name, statistics=None, weapon=None, skill=0, character_class="", level="", **fields):
    """A sheet whose id is its name in lower case."""
    if statistics:
        fields["statistics"] = tuple(Pool(value, value) for value in statistics)
    sheet = Character(name.lower(), name, **fields)
    if character_class or level != "":
        sheet = at_level(with_classes(sheet, character_class), level)
    return with_weapon(sheet, f"{weapon} {skill:+}") if weapon else sheet


def at_level(sheet, level):
    return with_levels(sheet, "" if level is None else str(level))


def campaign_of(*characters, **fields):
    return replace(new_campaign("Test"), characters=characters, **fields)


def currents(campaign, character_id):
    return [pool.current for pool in campaign.character(character_id).statistics]


def maxima(campaign, character_id):
    return [pool.maximum for pool in campaign.character(character_id).statistics]


def last_entry(campaign):
    return campaign.journal.last(1)[0]
