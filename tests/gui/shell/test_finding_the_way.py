"""Where the keyboard goes next, whom a page opens on, and what is seen without scrolling."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QScrollArea

from engine.core.referee import DiceMode
from engine.state.campaign import new_campaign
from engine.state.character import Pool
from engine.state.climbing import Cliff
from engine.state.settings import RuleSets
from gui.theme import Tone
from tests.engine.evening import LIO, evening
from tests.gui.test_layout import sample


def focused(app):
    widget = app.window.focusWidget()
    return widget.accessibleName() or widget.text()


def selected(app):
    return app.window.session.selected.name


def in_a_fight(launch, foes="4 bandits"):
    app = launch(evening(), "Melee")
    app.click("Add the party")
    app.press("Ctrl+B")
    app.answer(foes)
    return app


def test_enter_goes_through_the_blanks_of_a_new_sheet(launch):
    app = launch(new_campaign("Night"))
    app.press("Ctrl+N")
    app.answer("Brann", 12, 8, 9, "Sword +3")
    assert app.sheet("Brann").statistics == (Pool(12, 12), Pool(8, 8), Pool(9, 9))
    assert app.figure("Fights with") == "2d6+3"


@pytest.mark.parametrize(
    ("page", "blank"), [("AD&D", "Class"), ("Thief skills", "Body"), ("Notes", "Body")]
)
def test_a_new_sheet_opens_on_a_page_with_its_first_blanks(launch, page, blank):
    app = launch(evening())
    app.turn_to(page)
    app.press("Ctrl+N")
    app.answer("Odo")
    assert focused(app) == blank


@pytest.mark.parametrize(
    ("key", "start"),
    [
        ("Ctrl+1", "Add a player character"),
        ("Ctrl+2", "Add fighters, such as 4 bandits"),
        ("Ctrl+5", "New project"),
    ],
)
def test_an_empty_tab_opens_where_it_can_be_filled(launch, key, start):
    app = launch(new_campaign("Night"), "Checks")
    app.press(key)
    assert focused(app) == start


def test_page_keys_skip_the_unused_rule_set_and_wrap(launch):
    campaign = evening()
    app = launch(replace(campaign, settings=replace(campaign.settings, rule_sets=RuleSets.STING)))
    app.press("Ctrl+PgDown")
    assert app.find("Purse movements").isVisible()
    app.press("Ctrl+3", "Ctrl+PgUp")
    assert focused(app) == "Add a pursuer, such as Worg 55"


def test_a_first_project_can_be_picked_from_the_price_list(launch):
    app = launch(evening(), "Crafting")
    app.click("Pick from the price list")
    app.type("long bow")
    app.table("Prices").click("Long bow", 4)
    assert app.find("Item").text() == "Long bow"


@pytest.mark.parametrize(("button", "dice"), [("Get materials", ()), ("Work a week  F9", (1, 20))])
def test_a_button_that_goes_away_leaves_the_keyboard_on_the_projects(launch, button, dice):
    app = launch(evening(), "Crafting")
    app.fill("New project", "Dagger")
    app.find(button).setFocus()
    app.press("Space")
    app.answer(*dice)
    assert button not in app.text()
    assert focused(app) == "Projects"


@pytest.mark.parametrize("button", ["Make this one a thief", "Add a new thief"])
def test_a_fresh_thief_gets_the_keyboard_in_the_table(launch, button):
    app = launch(evening())
    app.turn_to("Thief skills")
    app.click(button)
    assert focused(app) == "Thief skills"


def test_a_new_task_is_ready_to_roll(launch):
    app = launch(evening(), "Checks")
    app.fill("Add a task", "Cellar door")
    app.press("Return")
    assert app.prompt.startswith("Brann: Cellar door")


def test_a_chase_is_typed_straight_through(launch):
    app = launch(evening())
    app.command("Chase")
    assert "No chase yet" in app.text()
    app.answer("Wren", "Archer", 20)
    app.press("Return")
    assert app.journal() == "Archer is caught on turn 5 by Wren."


def test_a_cleared_chase_is_ready_for_the_next(launch):
    app = launch(evening())
    app.command("Chase")
    app.answer("Worg 55", "Brann", 60)
    app.fill("Feet to a refuge", 300)
    app.press("Tab", "Space")
    assert app.campaign.chase == evening().chase
    assert focused(app) == "Add a pursuer, such as Worg 55"


@pytest.mark.parametrize(
    ("pursuer", "quarry", "tone"),
    [
        ("Wren", "Archer", Tone.GOOD),
        ("Brann", "Archer", Tone.BAD),
        ("Worg 55", "Brann", Tone.BAD),
        ("Ogre", "Brann", Tone.GOOD),
    ],
)
def test_a_chase_is_coloured_by_how_it_goes_for_the_party(launch, pursuer, quarry, tone):
    app = launch(evening())
    app.command("Chase")
    app.answer(pursuer, quarry)
    assert app.table("Quarries").cell(quarry, "Outcome").tone is tone


def test_a_vault_names_just_what_the_vaulter_lacks(launch):
    app = launch(evening())
    app.command("Vaults")
    app.choose("Who", "Brann")
    assert "Brann does not have the Jumping and Tumbling proficiencies." in app.text()
    assert app.find("Longest pole").detail == "needs a height"


@pytest.mark.parametrize(
    ("who", "typed", "target"),
    [
        ("Brann", "3", "Bandit 3"),
        ("Brann", "bandit 4", "Bandit 4"),
        ("Wren", "b", "Bandit 1"),
        ("Brann", "bb", "Bandit 2"),
        ("Bandit 2", "b", "Brann"),
    ],
)
def test_a_target_is_found_by_letter_or_number_foes_first(launch, who, typed, target):
    app = in_a_fight(launch)
    app.table("Fighters").click(who)
    app.press("T")
    app.answer(typed)
    assert app.table("Fighters").cell(who, "Target").text == target


def test_an_ally_as_target_is_marked(launch):
    table = in_a_fight(launch).table("Fighters")
    table.choose("Brann", "Target", "Wren (ally)")
    assert table.pills("Brann", "Target") == ["ally"]


def test_a_won_fight_offers_its_end(launch):
    app = in_a_fight(launch, "archer")
    assert app.find("End fight").property("look") != "primary"
    app.table("Fighters").click("Archer 1")
    app.press("F")
    assert app.find("End fight").property("look") == "primary"


@pytest.mark.parametrize(
    ("page", "who"),
    [
        ("Performance", "Lio"),
        ("Vaults", "Wren"),
        ("Jumps", "Wren"),
        ("Skiing", "Brann"),
        ("Scouting", "Hild"),
    ],
)
def test_a_check_opens_on_someone_who_can_make_it(launch, page, who):
    app = launch(evening())
    app.table("Roster").click("Ogre")
    app.command(page)
    assert selected(app) == who


@pytest.mark.parametrize("page", ["Skill test", "Performance", "Scouting", "Skiing", "Jumps"])
def test_left_and_right_pick_who_rolls(launch, page):
    app = launch(evening())
    app.command(page)
    app.table("Party").click("Wren")
    app.command(page)
    app.press("Right")
    assert selected(app) == "Hild"
    app.press("Left", "Left")
    assert selected(app) == "Brann"


def test_space_picks_the_skill_of_a_test(launch):
    app = launch(evening())
    app.press("Ctrl+T", "Right")
    shown = []
    for _ in range(4):
        shown.append(app.find("Skill").currentText())
        app.press("Space")
    assert shown == ["Lockpicking +2", "Dagger +2", "No skill", "Lockpicking +2"]
    app.press("Space", "Return")
    assert app.prompt == "Wren: a skill test, 2d6"


def test_a_performer_who_was_picked_stays(launch):
    app = launch(evening())
    app.command("Performance")
    app.choose("Who", "Hild")
    app.press("Ctrl+1", "Ctrl+3")
    assert selected(app) == "Hild"


def test_a_letter_picks_the_party_before_foes_and_never_the_bestiary(launch):
    app = in_a_fight(launch)
    app.table("Fighters").click("Wren")
    app.command("Skiing")
    app.type("b")
    assert selected(app) == "Brann"
    app.type("b")
    assert selected(app) == "Bandit 1"


def test_the_calculator_leaves_the_saved_cliff_alone(launch):
    campaign = evening(cliffs=(Cliff("crag", "Crag", height_ft=60),))
    app = launch(campaign)
    app.command("Climbing calculator")
    app.answer(90)
    app.choose("Surface", "Sloping wall")
    assert app.figure("Chance") == "65%"
    assert app.campaign == campaign
    app.click("As the party's cliff")
    assert (app.find("Height, ft").text(), app.figure("Chance")) == ("60", "Not allowed")


def test_the_climber_who_is_asked_is_the_one_on_show(launch):
    app = launch(evening())
    app.press("Ctrl+L")
    assert app.prompt.startswith("Hild")
    assert "Hild, for this climb only" in app.text()
    app.press("Escape")
    assert focused(app) == "Climbers"


def test_the_dice_button_says_what_it_will_do(launch):
    app = launch(evening(), "Checks", dice_mode=DiceMode.TYPED)
    app.click("Attempt")
    app.type(12)
    app.click("Use it")
    app.click("Roll it")
    assert "12 against" in app.journal()


def test_a_rest_says_who_woke_and_the_bar_keeps_its_height(launch):
    out = replace(LIO, statistics=(Pool(-3, 7), *LIO.statistics[1:]))
    app = launch(evening().with_character(out))
    bar = app.window.prompt_bar
    height = bar.height()
    app.press("Ctrl+R")
    assert bar.height() == height
    app.answer(3)
    assert "wakes after 3 days" in bar.working.text()


def test_only_the_fights_odds_scroll_on_a_laptop(launch):
    # A title bar takes 20 of the 768 pixels.
    app = launch(sample(), size=(1366, 748))
    scrolling = [
        page
        for page in app.every_page()
        if any(area.verticalScrollBar().maximum() for area in app.visible(QScrollArea))
    ]
    assert set(scrolling) <= {("Melee", "Odds")}


def test_a_new_level_is_spent_without_looking_for_the_column(launch):
    app = launch(evening())
    app.press("F8", "Ctrl+U", "Down")
    app.answer(10)
    assert app.table("Thief skills").text("Open Locks", "This level").startswith("10")


def test_the_keyboard_stays_on_the_page_when_the_work_is_finished(launch):
    app = launch(evening(), "Crafting")
    app.fill("New project", "Nail 3 cp")
    app.press("F9")
    app.answer(5, 5)
    assert (app.figure("Status"), focused(app)) == ("Made", "Projects")


def test_the_list_of_arrivals_leaves_out_those_who_are_fighting(launch):
    app = launch(evening(), "Melee")
    app.click("Add the party")
    app.press("Ctrl+B", "Down", "Down", "Return")
    assert app.journal() == "Bandit 1 joins the fight."


def test_a_result_goes_out_of_sight_with_its_rule_set(launch):
    app = launch(evening())
    app.press("F8", "Ctrl+U")
    assert "reaches level 2" in app.text()
    app.press("Ctrl+,")
    app.type("s")
    app.press("Escape")
    assert app.campaign.settings.rule_sets is RuleSets.STING
    assert "level" not in app.text().casefold()


def test_with_large_text_the_fighters_keep_the_columns_of_a_round(launch):
    app = launch(sample(), "Melee", text_percent=200)
    table = app.table("Fighters")
    assert table.titles == ["Fighter", "Body", "Agility", "Mind", "Target", "Roll", "This round"]
    table.order("Odo Marsh", "C", "prone")
    assert table.pills("Odo Marsh") == ["prone"]
    app.press("W", "End", "Return")
    assert app.sheet("Odo Marsh").wielded is None
    app.press("Ctrl+0")
    assert {"Weapon", "To win"} <= set(table.titles)


def test_every_page_comes_back_after_another_campaign_has_opened(launch):
    app = launch(sample())
    pages = list(app.every_page())
    app.press("F8")
    app.window.grab()
    app.press("Ctrl+2")
    app.window.session.open(evening())
    app.window.resize(1200, 700)
    app.press("F8")
    assert app.table("Thief skills").text("Open Locks", "Total") == "15%"
    assert {page[:2] for page in app.every_page()} == {page[:2] for page in pages}
