from tests.engine.party import evening


def test_the_journal_is_searched_filtered_and_shows_dice(launch, qtmodeltester):
    app = launch(evening(), "Melee")
    app.press("Ctrl+M")
    app.answer("The <door> was trapped")
    app.click("Add the party")
    app.fill("Add fighters, such as 4 bandits", "ogre")
    app.press("F5")
    app.answer("3 4")
    app.press("Ctrl+Return", "Escape", "Ctrl+J")
    table = app.table("Journal")
    qtmodeltester.check(table.view.model())
    assert len(table.rows) == len(app.campaign.journal)

    app.fill("Search the journal", "DOOR trap")
    assert table.column("What happened") == ["The <door> was trapped"]
    app.fill("Search the journal", "brann 10 to")
    table.click(0)
    assert "Brann, fight dice: typed 7 (3 4) on 2d6" in app.text()
    app.fill("Search the journal", "")
    app.choose("Topic", "Note")
    assert len(table.rows) == 1
    app.click("Only the GM's overrides")
    assert table.rows == []


def test_the_date_is_set_from_the_sidebar(launch):
    app = launch(evening())
    app.click("Game date")
    app.answer("day 12, 25:00")
    assert "is not a game date" in app.problem
    app.answer("12 14:30")
    assert app.find("Game date").text() == "Day 12, 14:30"
