"""The game night's lock, chases, vault, skis and tavern, with its scouting and its poles."""

import pytest
from msgspec.structs import replace

from engine.adnd.sheet.edits import with_proficiency
from engine.adnd.sheet.proficiencies import slots_used
from engine.core.referee import DiceMode
from engine.format import codec
from engine.state.character import Pool
from tests.engine.evening import BRANN, LIO, WREN, evening
from tests.engine.table import at_level, currents, maxima


def typing_every_die(app):
    app.window.status.set_dice_mode(DiceMode.TYPED)
    return app


def reopened(launch, app):
    app.window.close()
    return typing_every_die(launch(codec.decode(codec.encode(app.campaign)), "Checks"))


def retype(app, name, text):
    """Without Enter, which would roll."""
    app.find(name).setFocus()
    app.press("Ctrl+A")
    app.type(text)


def turn_to(launch, page, who=None, campaign=None):
    app = typing_every_die(launch(campaign or evening(), "Checks"))
    app.turn_to(page)
    if who:
        app.choose("Who", who)
    return app


def test_step_0_scouting(launch):
    party = turn_to(launch, "Scouting").table("Party's chances")
    assert party.column("Who") == ["Brann", "Wren", "Hild", "Lio"]
    assert party.column("Level") == ["None", "None", "Expert", "None"]


def test_step_1_the_lock(launch):
    app = turn_to(launch, "Skill tests", "Wren")
    start = app.campaign.minute
    app.fill("Add a task", "Cellar door")
    assert app.find("Difficulty").currentText() == "Average, 2 dice"
    app.click("Attempt")
    app.answer(13)
    assert "2d6 shows 2 to 12, not 13" in app.problem
    app.answer(5, 7)
    assert "7 against 7. A tie" in app.journal()
    assert app.prompt == "Wren: retry of Cellar door, 2d6+2"
    assert app.figure("Time spent") == "5 min"
    app.answer(2, 9)
    assert "4 against 9. Failed; now 3 dice" in app.journal()
    assert (app.figure("Against"), app.figure("Time spent")) == ("3 dice", "6 min")

    app = reopened(launch, app)
    app.table("Tasks").click("Cellar door")
    app.choose("Who", "Wren")
    assert app.figure("Against") == "3 dice"
    app.click("Attempt")
    app.answer(6, 11)
    assert "8 against 11. Failed; still 3 dice" in app.journal()
    assert (app.figure("Against"), app.figure("Time spent")) == ("3 dice", "26 min")
    app.click("Attempt")
    app.answer(9, 10)
    assert "11 against 10. Success" in app.journal()
    assert app.table("Tasks").cell("Cellar door", 0).aside == "Done"
    assert app.figure("Time spent") == "46 min"
    assert app.campaign.minute - start == 46


def test_step_3_the_chase(launch):
    app = turn_to(launch, "Chase")
    pursuer, quarry = "Add a pursuer, such as Worg 55", "Add a quarry, such as Worg 55"
    app.fill(pursuer, "Brann")
    app.fill(quarry, "Archer")
    app.fill("Gap in feet", 20)
    assert app.figure("Outcome") == "Never caught"
    app.fill(pursuer, "Wren")
    assert app.figure("Outcome") == "Caught on turn 5"
    gaps = app.table("Turns").column("Gap")
    assert gaps == ["20 ft", "16 ft", "12 ft", "8 ft", "4 ft", "caught, 0 ft"]
    app.click("Run the chase")
    assert app.journal() == "Archer is caught on turn 5 by Wren."

    app.click("Clear")
    app.fill(pursuer, "Worg 55")
    app.fill(quarry, "Brann")
    app.fill("Gap in feet", 60)
    assert app.figure("Outcome") == "Caught on turn 9"
    app.fill("Feet to a refuge", 300)
    assert app.figure("Outcome") == "Safe on turn 7"
    app.click("Run the chase")
    assert "Brann reaches the refuge on turn 7" in app.journal()


def test_step_5_the_vault(launch):
    app = turn_to(launch, "Vaults", "Wren")

    def verdicts(*sizes):
        for size in sizes:
            retype(app, "Size", size)
            yield app.figure("This vault")

    assert "legal from 5'6\" to 11'6\"" in app.text()
    retype(app, "Pole", 12)
    assert "Wren's pole must be 5'6\" to 11'6\" long, not 12'." in app.text()
    retype(app, "Pole", 10)
    check = "Needs 14 or less"
    assert [*verdicts(10, 15, 16, 14)] == ["No check", check, "Not allowed", check]
    app.press("Return")
    app.answer(14)
    assert "gap: across" in app.journal()
    assert "pole is dropped" in app.journal()

    app.choose("Way", "Over an obstacle")
    assert [*verdicts(7, 8, 10, 11, 5)] == ["No check", check, check, "Not allowed", "No check"]
    assert app.figure("Landing upright") == "Needs 12 or less"
    app.click("Vault")
    app.answer(13)
    assert "over, but not upright" in app.journal()

    retype(app, "Run", 29)
    assert "A vault needs a run of 30', not 29'." in app.text()
    app.choose("Who", "Brann")
    assert "Brann does not have the Jumping and Tumbling proficiencies" in app.text()


def test_step_5_the_jumps(launch):
    app = turn_to(launch, "Jumps", "Wren")
    for kind, dice, length in (
        ("Running broad", [7], "8'"),
        ("Running high", [2], "2'6\""),
        ("Standing broad", [4], "4'6\""),
        ("Standing high", [], "2'9\""),
    ):
        app.table("Jumps").click(kind)
        app.press("Return")
        app.answer(*dice)
        assert app.journal() == f"Wren makes a {kind.lower()} jump of {length}."


def test_step_6_the_hut_and_the_skis(launch):
    campaign = evening()
    for sheet, *pools in (
        (BRANN, (8, 12), (8, 8), (9, 9)),
        (WREN, (7, 7), (12, 12), (4, 9)),
        (LIO, (-3, 7), (2, 10), (3, 10)),
    ):
        campaign = campaign.with_character(
            replace(sheet, statistics=tuple(Pool(*p) for p in pools))
        )
    app = turn_to(launch, "Skiing", "Brann", campaign)
    app.press("Ctrl+R")
    app.answer(3)
    assert "wakes after 3 days" in app.journal(2)
    assert (currents(app.campaign, "lio")[0], maxima(app.campaign, "lio")[0]) == (0, 7)
    assert (currents(app.campaign, "brann")[0], currents(app.campaign, "wren")[2]) == (11, 7)

    party = app.table("Party's chances")
    assert party.column("Needs") == ["4 or less", "3 or less", "14 or less", "1 or less"]
    for roll in (2, 19, 4, 3):
        app.click("Roll")
        app.answer(roll)
    assert (app.figure("Penalty"), app.figure("Check")) == ("9", "Needs 5 or less")
    party.click("Hild")
    app.press("Return")
    app.answer(15)
    assert app.journal().startswith("Hild fails Skiing")
    party.click("Wren")
    app.click("Add a month of use")
    assert app.figure("Check") == "Needs 4 or less"
    app.press("Ctrl+Z")
    assert app.figure("Check") == "Needs 3 or less"
    assert slots_used(app.sheet("Brann")) == slots_used(BRANN)
    assert slots_used(with_proficiency(BRANN, "Skiing", ())) == slots_used(BRANN)


def test_step_7_the_tavern(launch):
    app = turn_to(launch, "Performance", "Lio")

    def perform(*dice):
        app.click("Perform")
        app.answer(*dice)
        assert app.prompt is None
        entry = app.campaign.journal.last(1)[0]
        return app.table("Tonight's acts").rows[0][1:], entry.working[0].total

    assert perform(12, 3, 4) == (["Memorable", "4 gp"], 10)
    app.table("Talents").click("Singing", "Use")
    assert perform(11, 10, 7, 7) == (["Enjoyable", "1 gp 5 cp"], 4)
    assert "Singing decided it" in app.journal()
    app.table("Talents").click("Singing", "Use")
    assert perform(20, 1)[0] == ["Booed", "0 cp"]
    app.choose("Who", "Hild")
    assert "Charisma" not in app.text()
    assert perform(8, 6) == (["Routine", "6 cp"], 4)
    assert (app.sheet("Lio").purse_cp, app.sheet("Hild").purse_cp) == (505, 106)
    assert app.figure("Tonight") == "5 gp 1 sp 1 cp"


@pytest.mark.parametrize(("level", "longest"), [(2, "12'"), (4, "13'")])
def test_step_9_the_poles(launch, level, longest):
    app = turn_to(launch, "Vaults", "Wren", evening().with_character(at_level(WREN, level)))
    assert app.figure("Longest pole") == longest
    retype(app, "Pole", 12)
    assert "must be" not in app.text()
    reach = app.table("What the pole clears")
    assert reach.column("With a Jumping check") == ["up to 18'", "up to 12'"]
    assert reach.text("Over an obstacle", "May land upright") == "up to 6'"
