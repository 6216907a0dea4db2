"""What a fight leaves behind: conditions, aliases and latecomers."""

import pytest

from engine.fight import public
from engine.party.conditions import format_conditions, parse_conditions, set_conditions
from tests.engine.evening import evening
from tests.engine.sting.fights import party_against


def cursed(campaign, text="cursed -2 7, lame"):
    return set_conditions(campaign, "wren", parse_conditions(text))


def conditions(gm):
    return format_conditions(gm.sheet("Wren").conditions)


def add(gm, text):
    gm.press("Ctrl+B")
    gm.answer(text)


def foes_on_screen(gm):
    return [seen.name for seen in public.sides(gm.campaign)["Foes"]]


@pytest.mark.parametrize(
    ("start", "step", "left"),
    [
        (evening, "+5 min", "cursed -2 (2), lame"),
        (evening, "+7 min", "lame"),
        (party_against, "+7 min", "cursed -2 (7), lame"),
        (party_against, "+1d", "lame"),
    ],
)
def test_a_timed_condition_runs_out_with_the_clock(launch, start, step, left):
    gm = launch(cursed(start()))
    gm.click("Game date")
    gm.answer(step)
    assert conditions(gm) == left
    gm.click("Game date")
    gm.answer("-1 min")
    assert conditions(gm) == left


def test_a_timed_condition_does_not_outlast_a_rest(launch):
    gm = launch(cursed(evening()))
    gm.press("Ctrl+R")
    gm.answer(1)
    assert conditions(gm) == "lame"


def test_a_condition_is_named_where_it_counts(launch):
    gm = launch(cursed(evening(), "cursed -1"), "Checks")
    gm.table("Party").click("Wren")
    assert gm.table("Party").pills("Wren") == ["cursed -1"]
    assert "2d6+1 (cursed -1) must beat 2d6" in gm.text()


def test_a_villain_comes_back_under_the_same_alias(launch):
    gm = launch(party_against(ogre=1), "Melee")
    gm.table("Fighters").order("Ogre 1", "A", "The Pilgrim")
    assert gm.table("Fighters").pills("Ogre 1") == ["as The Pilgrim"]
    gm.table("Fighters").order("Ogre 1", "Delete")
    add(gm, "ogre")
    assert foes_on_screen(gm) == ["The Pilgrim"]
    gm.table("Fighters").order("Ogre 1", "A", " ")
    assert gm.sheet("Ogre").alias == ""


def test_the_alias_of_one_among_several_is_its_own(launch):
    gm = launch(party_against(bandit=2), "Melee")
    gm.table("Fighters").order("Bandit 1", "A", "Chief")
    add(gm, "bandit")
    assert foes_on_screen(gm) == ["Chief", "Bandit 2", "Bandit 3"]


def test_an_absent_player_who_joins_the_fight_is_here(launch):
    gm = launch(evening(absent=("wren", "lio")), "Melee")
    gm.click("Add the party")
    add(gm, "wren")
    assert gm.campaign.absent == ("lio",)
    gm.press("Ctrl+Z")
    assert gm.campaign.absent == ("wren", "lio")


def test_an_encounter_is_typed_straight_through_and_its_villain_arrives_under_an_alias(launch):
    gm = launch(evening(), "Melee")
    gm.turn_to("Encounters")
    gm.click("Prepare an encounter")
    gm.answer("Ford", "ogre")
    gm.table("Groups").fill(0, "Alias", "The Pilgrim")
    gm.click("Start with the party")
    assert (gm.campaign.fight.name, foes_on_screen(gm)) == ("Ford", ["The Pilgrim"])
    assert "Ogre" not in repr(public.latest_lines(gm.campaign, 9))
