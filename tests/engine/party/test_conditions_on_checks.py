import pytest
from msgspec.structs import replace

from engine.adnd.climbing.actions import climb
from engine.adnd.crafting.actions import work
from engine.adnd.party_checks.actions import check
from engine.adnd.party_checks.rules import subjects, target
from engine.adnd.performance.actions import give_performance
from engine.adnd.scouting.actions import scout
from engine.state.character import Abilities, Condition
from engine.state.crafting import Materials
from engine.sting.skill_tests.actions import attempt
from tests.engine.adnd.projects import LOCK
from tests.engine.evening import WREN
from tests.engine.table import campaign_of, last_entry, play

WHOLE = replace(WREN, abilities=Abilities(*[14] * 7), scouts_from_history=True)
CURSED = replace(WHOLE, conditions=(Condition("cursed", None, -2),))


def working(sheet, action, **inputs):
    campaign = campaign_of(sheet, projects=(replace(LOCK, materials=Materials.FREE),))
    after = play(campaign, action, lambda question: question.dice.bare.highest, **inputs)
    return last_entry(after).working[0]


@pytest.mark.parametrize("subject", subjects(WHOLE), ids=lambda subject: subject.name)
def test_a_check_and_its_preview_both_take_the_modifier(subject):
    rolled = working(CURSED, check, character_id="wren", subject=subject).total
    assert rolled == target(campaign_of(CURSED), CURSED, subject).working.total
    assert rolled == target(campaign_of(WHOLE), WHOLE, subject).working.total - 2


@pytest.mark.parametrize(
    ("action", "inputs"),
    [
        (scout, {"character_id": "wren"}),
        (climb, {"character_id": "wren", "cliff_id": "cliff"}),
        (give_performance, {"character_id": "wren", "talents": ["Tumbling"]}),
        (work, {"project_id": "lock"}),
        (attempt, {"character_id": "wren", "skill": "Lockpicking"}),
    ],
)
def test_every_other_roll_takes_it_once(action, inputs):
    cursed = working(CURSED, action, **inputs)
    assert cursed.total == working(WHOLE, action, **inputs).total - 2
    assert "2 (cursed)" in str(cursed)
