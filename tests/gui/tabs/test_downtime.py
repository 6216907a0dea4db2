from engine.state.crafting import Project, Span, State
from tests.engine.evening import evening


def blade(name):
    return Project(
        name, name, price_cp=150, crafter="brann", proficiency="Weaponsmithing", span=Span.DAY
    )


def test_a_crafter_goes_on_and_a_performer_plays_every_night(launch):
    app = launch(evening(projects=(blade("Knife"), blade("Spike"))))
    app.press("Ctrl+Shift+D")
    table = app.table("Downtime")
    assert table.text("Brann", "Does") == "One project after another"
    table.choose("Hild", "Does", "Perform every night")
    assert "in takings" in table.text("Hild", "What to expect")
    app.fill("Days", 2)
    # Two nights of Singing, of which the first pays 5 coins.
    app.answer(11, 5, 19)
    assert app.prompt.startswith("Brann")
    assert all(part in app.find("Summary").text() for part in ("So far", "Hild earns 5 cp"))
    app.answer(1, 20, 1, 20)
    assert [project.state for project in app.campaign.projects] == [State.DONE] * 2
    # Twice the price in one day: the knife took half of it.
    assert app.campaign.projects[1].started == evening().minute + 720
    assert app.campaign.minute == evening().minute + 2 * 1440
    summary = app.find("Summary").text()
    assert all(part in summary for part in ("In all", "Knife: made", "Spike: made", "Hild earns"))
