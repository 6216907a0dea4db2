"""The table, the prompt and the journal say what really happens in a round."""

import pytest

from engine.fight import orders, public
from engine.state.character import Kind
from tests.engine.evening import BRANN, HILD, evening
from tests.engine.sting.fights import fight_of, typed_round
from tests.engine.table import character

ASH, YEW = (character(name, (6, 6, 5), "Club", kind=Kind.NPC) for name in ("Ash", "Yew"))


def both_beat_ash():
    campaign = fight_of(Party=[BRANN, HILD], Foes=[ASH, YEW])
    campaign = orders.hold(orders.hold(campaign, "yew"), "ash")
    campaign = orders.set_target(orders.set_target(campaign, "brann", "ash"), "hild", "ash")
    return typed_round(orders.change_fighter(campaign, "ash", modifier=-20), [7, 7])


def test_a_blow_stays_with_a_target_who_has_fallen_and_does_not_fell_it_again(launch):
    gm = launch(both_beat_ash(), "Melee")
    gm.answer(7, 9)
    assert gm.table("Fighters").text("Hild", "Target") == "Ash"
    gm.answer(4)
    briefs = [line.text for line in public.latest_lines(gm.campaign, 2)]
    assert briefs == ["Brann fells Ash with 9.", "Hild wounds Ash for 4."]


def test_no_roll_is_asked_for_that_the_dice_cannot_show(launch):
    campaign = orders.change_fighter(fight_of(Party=[BRANN], Foes=[ASH]), "ash", modifier=20)
    gm = launch(campaign, "Melee")
    gm.press("F5")
    assert "annot hit Ash: no roll beats" in gm.text()


@pytest.mark.parametrize(
    ("typed", "defence"), [("Chainmail", "1d6+1"), ("plate armour", "2d6"), ("none", None)]
)
def test_a_new_creatures_defence_can_be_an_armour(launch, typed, defence):
    gm = launch(evening(), "Melee")
    gm.press("Ctrl+B")
    gm.answer("2 salt wights", "9 7 4", "Claws 2d6", typed)
    assert gm.sheet("Salt wight").defence == defence


def test_healing_is_not_asked_about_for_the_unhurt(launch):
    gm = launch(evening())
    gm.press("Ctrl+E")
    assert gm.prompt is None
    assert "Brann has nothing to heal." in gm.text()


def test_a_word_of_the_rules_is_looked_up_from_the_command_bar(launch):
    gm = launch(evening(), "Melee")
    gm.press("Ctrl+K")
    gm.answer("unconscious")
    assert gm.find("Search the rules").text() == "unconscious"
    assert "unconscious" in gm.find("Rule").toPlainText()
