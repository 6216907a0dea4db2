"""Wren's table, the wet cliff, and Wren from level 1 to 4."""

import pytest
from msgspec.structs import replace

from engine.adnd.thief.actions import with_line
from engine.state.character import Armour, Pool
from engine.state.climbing import Cliff, Footing
from engine.state.settings import Settings
from engine.state.thief import ThiefSkill
from tests.engine.evening import BRANN, HILD, LIO, WREN, evening
from tests.engine.table import campaign_of, last_entry

WET = Cliff("wet", "Wet cliff", 60, footing=Footing.SLIGHTLY_SLIPPERY)


def wounded(sheet, *points):
    pools = (Pool(now, pool.maximum) for now, pool in zip(points, sheet.statistics, strict=True))
    return replace(sheet, statistics=tuple(pools))


def after_the_fight(**fields):
    wren = with_line(wounded(WREN, 7, 12, 4), ThiefSkill.CLIMB_WALLS, points=(10,))
    return campaign_of(wounded(BRANN, 8, 8, 9), wren, HILD, wounded(LIO, -3, 2, 3), **fields)


def totals(table):
    return [int(text.split("%")[0]) for text in table.column("Total")]


def spend(table, column, points):
    for skill, amount in points.items():
        if not table.cell(skill, "History").checked:
            table.click(skill, "History")
        table.fill(skill, column, amount)


def build_wren(app):
    app.press("F8")
    table = app.table("Thief skills")
    assert table.column("Ability") == ["+5", "+10", "0", "+5", "+5", "0", "0", "0"]
    assert set(table.column("Armour")) == {"0"}
    table.fill("Pick Pockets", "Kit", -5)
    table.fill("Open Locks", "Kit", 5)
    points = {"Open Locks": 20, "Find/Remove Traps": 10, "Move Silently": 10, "Climb Walls": 10}
    spend(table, "Points", points)
    return table


def test_step_0_wrens_table(launch):
    app = launch(evening())
    table = build_wren(app)
    assert totals(table) == [5, 40, 15, 25, 15, 15, 50, 0]
    assert app.figure("Discretionary points") == "0 of 50 left"
    assert "⚠" not in app.text()
    table.fill("Open Locks", "Points", 21)
    assert app.figure("Discretionary points") == "1 over 50"
    assert "1 point too many" in app.text()
    table.click("Read Languages", "Points")
    assert "Reading/Writing" in app.problem


def test_step_9_wren_from_1_to_4(launch):
    app = launch(evening(cliffs=(WET,)))
    table = build_wren(app)
    app.press("Ctrl+U")
    spend(table, "This level", {"Open Locks": 10, "Hide in Shadows": 15})
    assert totals(table) == [5, 50, 15, 25, 30, 15, 50, 0]
    assert app.figure("Discretionary points") == "0 of 75 left"
    assert table.cell("Read Languages", "This level").locked
    app.click("Level up")
    assert "new proficiency slot" in app.journal()
    app.fill("Take a proficiency", "Reading/Writing")
    spend(table, "This level", {"Find/Remove Traps": 10, "Detect Noise": 5, "Climb Walls": 10})
    assert totals(table) == [5, 50, 25, 25, 30, 20, 60, 0]
    app.press("Ctrl+U")
    assert "new proficiency slot" not in app.journal()
    spend(table, "This level", {"Move Silently": 10, "Read Languages": 15})
    assert totals(table) == [5, 50, 25, 35, 30, 20, 60, 15]
    assert app.figure("Discretionary points") == "0 of 125 left"
    assert "⚠" not in app.text()
    table.fill("Climb Walls", "Armour", -5)
    assert table.text("Climb Walls", "Total") == "55%"
    app.press("Ctrl+4")
    assert app.table("Climbers").text("Wren", "Chance") == "30%"


def line(grid, name):
    return [
        grid.cell(name, title).text for title in ("Working", "Chance", "Feet a round", "Rounds")
    ]


def roll(app, grid, name, d100):
    grid.click(name, "Roll")
    app.answer(d100)
    return grid.text(name, "Result")


def test_step_4_the_wet_cliff(launch):
    app = launch(after_the_fight(), "Climbing")
    app.fill("Height, ft", 60)
    app.choose("Condition", "Slightly slippery")
    grid = app.table("Climbers")
    assert line(grid, "Brann") == ["Unskilled on Rough", "Not allowed", "", ""]
    assert grid.text("Brann", "What would help") == "a rope +55, armour off +15"
    assert line(grid, "Wren") == ["50 - 25 - 5", "20%", "8 ft", "8"]
    assert roll(app, grid, "Wren", 55) == "Failed (55)"
    assert line(grid, "Hild") == ["59 - 25 - 5", "29%", "4 ft", "15"]
    assert roll(app, grid, "Hild", 29) == "Up (29)"
    assert line(grid, "Wren") == ["50 + 55 - 25 - 5", "75%", "24 ft", "3"]
    assert roll(app, grid, "Wren", 55) == "Up (55)"
    grid.click("Brann")
    app.choose("Carrying", "Lio")
    app.fill("Movement", 3)
    assert line(grid, "Brann")[:2] == ["40 + 55 - 25 - 15 - 20", "35%"]
    assert roll(app, grid, "Brann", 71) == "Failed (71)"
    app.choose("Armour", "None")
    assert line(grid, "Brann") == ["40 + 55 - 25 - 20", "50%", "3 ft", "20"]
    assert roll(app, grid, "Brann", 50) == "Up (50)"
    assert grid.text("Lio", "Chance") == "Carried"
    assert "Everyone is up" in app.text()
    assert app.sheet("Brann").armour is Armour.CHAIN


def test_step_4_no_gear_and_the_gms_override(launch):
    app = launch(after_the_fight(cliffs=(WET,)), "Climbing")
    grid = app.table("Climbers")
    grid.click("Hild")
    app.click("Climbing gear")
    assert grid.text("Hild", "Chance") == "Not allowed"
    grid.click("Brann", "Roll")
    assert "Unskilled on Rough" in app.text()
    app.click("Go ahead anyway")
    app.answer(1)
    entry = last_entry(app.campaign)
    assert (entry.working[0].arithmetic, entry.working[0].total) == ("40 - 25 - 15", 0)
    assert entry.overrides


def calculator(launch, **settings):
    app = launch(campaign_of(settings=Settings(**settings)), "Climbing")
    app.turn_to("Calculator")
    return app


def test_step_4_the_texts_example_and_wounds(launch):
    app = calculator(launch)
    app.choose("Surface", "Sloping wall")
    app.choose("Condition", "Slightly slippery")
    app.fill("Out of", 20)
    for points, chance in ((10, "40%"), (9, "30%"), (8, "30%"), (7, "25%"), (2, "15%")):
        app.fill("Hit points", points)
        assert app.figure("Chance") == chance
    app.fill("Hit points", 1)
    assert app.figure("Chance") == "Not allowed"
    app.fill("Hit points", "")
    app.choose("Armour", "Chain")
    app.choose("Encumbrance", "Moderate")
    assert app.figure("Chance") == "15%"


@pytest.mark.parametrize(
    ("book", "slots", "score", "chance"),
    [(False, 1, 15, "59%"), (False, 2, 16, "84%"), (True, 1, 15, "50%")],
)
def test_step_4_mountaineers(launch, book, slots, score, chance):
    app = calculator(launch, mountaineer_book_rule=book)
    app.click("Climbing gear")
    app.fill("Mountaineering slots", slots)
    app.fill("Its score", score)
    assert app.figure("Chance") == chance


def test_step_4_very_smooth(launch):
    app = launch(evening(cliffs=(WET,)), "Climbing")
    app.choose("Surface", "Very smooth")
    grid = app.table("Climbers")
    assert set(grid.column("Chance")) == {"Not allowed"}
    grid.click("Wren")
    app.click("Climbing gear")
    assert grid.column("Feet a round") == ["", "3 ft", "", ""]
    app.choose("Condition", "Slippery")
    assert set(grid.column("Chance")) == {"Not allowed"}
