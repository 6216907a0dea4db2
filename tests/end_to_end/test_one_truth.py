"""Every view and the file tell the same story, and cancelling or undoing leaves no trace."""

import pytest

from engine.storage.reading import read_campaign
from tests.gui.driver import settle

# These leave the window or the campaign, or take away the next commands' questions.
ACT_AT_ONCE = (
    "Quit",
    "Show the data folder",
    "Open a copy of the sample campaign",
    "The app rolls every die",
)


def command(app, text):
    app.press("Ctrl+K")
    app.answer(text)


def test_a_wound_is_the_same_everywhere_across_fights(start, night):
    app = start(night)
    app.turn_to("Climbing")
    app.turn_to("Party")
    unhurt = app.table("Climbers").text("Hild", "Chance")
    for text in ("add the party", "add bandit", "hurt hild 10 body", "hurt hild 6 mind"):
        command(app, text)
    app.table("Fighters").click("Hild")
    app.press("Delete")
    for text in ("add hild", "end the fight", "add ogre", "add the party"):
        command(app, text)
    assert app.table("Fighters").text("Hild", "Body") == "1/11"
    assert "B 1/11 A 9/9 M 2/8" in app.table("Party").text("Hild", 0)
    command(app, "go to hild")
    assert app.find("Body").text() == "1"
    app.turn_to("Climbing")
    assert app.table("Climbers").text("Hild", "Chance") != unhurt
    app.press("Ctrl+S")
    assert read_campaign(night) == app.campaign


def test_wounding_one_of_five_leaves_the_others_and_the_bestiary(start, night):
    app = start(night)
    command(app, "add 5 bandits")
    before = app.campaign.characters
    command(app, "hurt bandit 3 9")
    assert [each.name for each in app.campaign.characters if each not in before] == ["Bandit 3"]


def test_labels_stay_distinct_across_a_restart(start, night):
    app = start(night)
    command(app, "add 3 bandits")
    app.table("Fighters").click("Bandit 2")
    app.press("Delete")
    app.window.close()
    app = start()
    for text in ("add 2 bandits", "add the party", "add the party"):
        command(app, text)
    bandits = [f"Bandit {number}" for number in (1, 3, 4, 5)]
    assert app.table("Fighters").column("Fighter") == ["Brann", "Wren", "Hild", "Lio", *bandits]


@pytest.mark.parametrize(
    ("wounds", "state", "maximum"),
    [(["10 body"], "Out", 6), (["7 body", "12 agility", "9 mind"], "Dead", 7)],
    ids=["scar", "death"],
)
def test_undoing_a_scar_or_a_death_brings_everything_back(start, night, wounds, state, maximum):
    app = start(night)
    for wound in wounds:
        before, shown = app.campaign, app.table("Party").text("Wren", 0)
        command(app, f"hurt wren {wound}")
    assert state in app.table("Party").text("Wren", 0)
    assert app.sheet("Wren").statistics[0].maximum == maximum
    app.press("Ctrl+Z", "Ctrl+S")
    assert app.table("Party").text("Wren", 0) == shown
    assert read_campaign(night) == before


def test_typed_text_survives_an_undo_of_something_else_and_closing(start, night):
    app = start(night)
    app.turn_to("Notes")
    app.find("Notes").setFocus()
    app.type("owes the miller")
    app.table("Roster").click("Wren")
    command(app, "hurt wren 2 body")
    app.press("Ctrl+Z")
    app.find("Notes").setFocus()
    app.type("limps")
    app.window.close()
    notes = [each.notes for each in read_campaign(night).party]
    assert notes == ["owes the miller", "limps", "", ""]


def test_cancelling_whatever_any_command_asks_changes_nothing(start, qtbot):
    app = start(demo=True)
    session, cancelled = app.window.session, []
    for _, action in list(app.window.commands):
        if action.iconText() in ACT_AT_ONCE:
            continue
        before = app.campaign
        action.trigger()
        settle()
        if action.text().endswith("CSV…"):
            qtbot.waitUntil(lambda: app.front is not app.window)
        # A wound that waits for its statistic is no question: the blow has landed.
        if app.front is not app.window or (app.prompt and not app.campaign.wounds):
            app.press("Escape")
            app.window.activateWindow()
            assert (app.campaign, session.waiting) == (before, None), action.iconText()
            cancelled.append(action.iconText())
        elif app.campaign is not before:
            session.undo()
        if app.front is not app.window:
            app.front.close()
    assert len(cancelled) > 25, cancelled
