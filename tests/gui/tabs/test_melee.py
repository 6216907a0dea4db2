import pytest

from engine.core.referee import DiceMode
from engine.state.character import Kind
from tests.engine.evening import evening
from tests.engine.table import campaign_of, character, currents


@pytest.fixture
def app(launch):
    app = launch(evening(), "Melee")
    app.click("Add the party")
    app.press("Ctrl+B")
    app.answer("4 bandits", "archer", "ogre")
    app.keys = 0
    return app


def test_twelve_fighters_are_in_view_with_their_names_whole(app):
    app.press("Ctrl+B")
    app.answer("2 bandits")
    table = app.table("Fighters")
    view = table.view
    assert len(table.column("Fighter")) == 12
    assert view.verticalScrollBar().maximum() == 0
    cut = view.itemDelegate().cells.is_cut
    assert not any(cut(table.cell(name, 0), view.columnWidth(0)) for name in table.column(0))
    assert view.visibleRegion().boundingRect() == view.rect()


def test_a_round_on_mixed_dice_takes_a_key_for_each_player_and_one_more(app):
    app.press("F5")
    for player in ("Brann", "Wren", "Hild", "Lio"):
        assert app.prompt.startswith(f"{player}: fight dice")
        assert "% to hit" in app.text()
        app.answer(12)
    assert app.keys == 5
    assert app.campaign.fight.mid_round
    assert app.prompt.startswith("Brann: damage")
    app.answer("6 6 6")
    assert currents(app.campaign, app.sheet("Bandit 1").id)[0] < 0
    typed = {die.roll.who for die in app.campaign.fight.dice if die.roll.typed}
    assert typed == {"Brann", "Wren", "Hild", "Lio"}


def test_a_whole_round_is_one_key_and_one_for_each_wound(app):
    app.press("F6")
    wounds = 0
    while app.prompt:
        assert " takes " in app.prompt
        app.press("1")
        wounds += 1
    assert app.keys == 1 + wounds
    assert app.campaign.fight.round == 2


def test_redo_does_not_roll_again(app):
    app.press("F6")
    after = app.campaign
    app.press("Ctrl+Z", "Ctrl+Y")
    assert app.campaign is after


def test_escape_puts_the_round_aside_and_keeps_its_dice(app):
    app.press("F5")
    app.answer(7, 8)
    before = app.campaign
    app.press("Escape")
    assert (app.prompt, app.campaign) == (None, before)
    app.press("F5")
    assert app.prompt.startswith("Hild")


def test_an_impossible_total_is_refused_and_undo_takes_back_a_die(app):
    app.press("F5")
    app.answer(13)
    assert "2d6 shows 2 to 12, not 13" in app.problem
    app.answer(7)
    assert app.prompt.startswith("Wren")
    app.press("Ctrl+Z")
    assert app.prompt.startswith("Brann")
    assert len(app.campaign.fight.fighters) == 10


def test_typed_dice_survive_a_note_and_a_second_f5(app):
    app.press("F5")
    app.answer(7)
    app.press("Ctrl+M")
    app.answer("it starts to rain")
    app.press("F5")
    assert app.prompt.startswith("Wren")
    app.press("Ctrl+Return")
    assert [(d.owner, d.roll.natural) for d in app.campaign.fight.dice if d.roll.typed] == [
        ("brann", 7)
    ]


def test_the_modifier_at_the_prompt_changes_odds_and_total(app):
    app.window.status.set_dice_mode(DiceMode.TYPED)
    app.press("F5")
    assert "66.4% to hit" in app.text()
    app.type(7)
    app.press("Tab")
    app.type("-2")
    assert "44.4% to hit" in app.text()
    app.press("Ctrl+Return")
    while app.prompt:
        app.press("1")
    workings = {str(working) for entry in app.campaign.journal for working in entry.working}
    assert "Brann: 7 (2d6) + 3 (Sword skill) - 2 (GM's modifier) = 8" in workings


def test_retargeting_takes_three_keys(app):
    app.table("Fighters").click("Wren")
    app.press("T", "O", "Return")
    assert app.keys == 3
    assert app.campaign.fight.by_id["wren"].target == app.sheet("Ogre 1").id


def test_damage_and_healing_reach_the_chosen_fighter_only(app):
    app.table("Fighters").click("Bandit 3")
    app.press("D")
    app.answer(4)
    assert app.keys == 2
    hurt = [c.name for c in app.campaign.characters if c.statistics[0].lost]
    assert hurt == ["Bandit 3"]
    app.press("H")
    app.answer(-5)
    assert "not between 1 and" in app.problem
    app.answer(3)
    assert currents(app.campaign, app.sheet("Bandit 3").id) == [5, 6, 5]


def test_labels_stay_distinct_and_nobody_is_doubled(app):
    app.table("Fighters").click("Bandit 2")
    app.press("Delete")
    app.keys = 0
    app.press("Ctrl+B")
    app.type("2b")
    app.press("Return")
    assert app.keys == 4
    app.command("Add the party to the fight")
    assert "already" in app.problem
    names = app.table("Fighters").column("Fighter")
    assert [name for name in names if "Bandit" in name] == [f"Bandit {n}" for n in (1, 3, 4, 5, 6)]
    assert len(names) == len(set(names)) == 11


def test_an_unknown_creature_is_asked_about_and_cancelling_adds_nothing(app):
    before = app.campaign
    app.press("Ctrl+B")
    app.answer("3 dragons")
    assert app.prompt.startswith("“Dragon” is new.")
    app.press("Escape")
    assert app.campaign == before


def test_a_condition_runs_out(app):
    table = app.table("Fighters")
    table.order("Ogre 1", "C", "prone, blinded 2")
    for left in (["prone", "blinded (1)"], ["prone"]):
        app.press("F6")
        while app.prompt:
            app.press("2")
        assert table.pills("Ogre 1") == left
    assert "Ogre 1 is no longer blinded." in app.journal(2)


def test_reviving_the_dead_needs_the_gms_word_and_is_marked(launch):
    app = launch(campaign_of(character("Ghost", (0, 0, 0))))
    app.click("Revive")
    assert app.prompt == "Ghost is dead, and the dead do not heal."
    app.press("Return")
    assert app.figure("State") == "Dead"
    app.click("Revive")
    app.click("Go ahead anyway")
    assert currents(app.campaign, "ghost") == [1, 1, 1]
    assert app.campaign.journal.last(1)[0].overrides == (
        "Ghost is dead, and the dead do not heal.",
    )


def test_blank_statistics_are_asked_for_and_kept(launch):
    rat = character("Rat", (1, 1, 1), kind=Kind.CREATURE)
    app = launch(campaign_of(character("Ann"), rat), "Melee")
    app.click("Add the party")
    app.fill("Add fighters, such as 4 bandits", "rat")
    app.press("F6")
    assert app.prompt == "What is Ann's Body?"
    app.answer(9, 8, 7)
    assert [pool.maximum for pool in app.sheet("Ann").statistics] == [9, 8, 7]


def test_wounds_outlast_the_fight_and_rest_heals_them(app):
    app.table("Fighters").click("Brann")
    app.press("D")
    app.answer(5)
    app.press("1")
    app.click("End fight")
    assert len(app.campaign.characters) == 7
    app.keys = 0
    app.press("Ctrl+R")
    app.answer(3)
    assert app.keys == 2
    assert app.table("Party").text("Brann", 0) == "Brann Hurt B 10/12 A 8/8 M 9/9"
    assert app.find("Game date").text() == "Day 4, 08:00"


def test_an_encounter_is_prepared_and_started(launch):
    app = launch(evening(), "Melee")
    app.turn_to("Encounters")
    app.click("Prepare an encounter")
    app.answer("Ambush")
    app.fill("Add to the encounter, such as 4 bandits", "2 bandits")
    app.answer("archer")
    app.table("Groups").fill("Bandit", "How many", 3)
    app.table("Groups").choose("Archer", "Range", "Far")
    app.click("Start with the party")
    table = app.table("Fighters")
    assert table.column("Fighter")[4:] == ["Bandit 1", "Bandit 2", "Bandit 3", "Archer 1"]
    assert table.text("Archer 1", "Weapon") == "Bow +2 2d6, far"
    app.turn_to("Encounters")
    app.click("From the fight")
    first, second = app.campaign.encounters
    assert (first.name, first.groups) == ("Ambush", second.groups)


def test_deleting_a_target_leaves_a_fight_that_works_and_undo_brings_it_back(app):
    app.press("F6")
    before = app.campaign
    app.turn_to("Character")
    app.table("Roster").click("Wren")
    app.click("Delete")
    assert "wren" not in {mentioned for _, mentioned in app.campaign.mentions()}
    app.turn_to("Melee")
    assert "Wren" not in app.table("Fighters").column("Target")
    app.press("Ctrl+Z")
    assert app.campaign == before
