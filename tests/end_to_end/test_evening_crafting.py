"""Step 8 of the game night: three weeks of rest, making and repair."""

from msgspec.structs import replace

from engine.core.phrases import game_day
from engine.state.character import Pool
from tests.engine.adnd.projects import SWORD, worked
from tests.engine.evening import BRANN, HILD, LIO, WREN
from tests.engine.table import campaign_of, currents, maxima


def after_the_tavern(**fields):
    def left_at(sheet, *points, **changes):
        return replace(sheet, statistics=tuple(Pool(*pair) for pair in points), **changes)

    return campaign_of(
        left_at(BRANN, (11, 12), (8, 8), (9, 9)),
        left_at(WREN, (7, 7), (12, 12), (7, 9)),
        replace(HILD, purse_cp=106),
        left_at(LIO, (0, 7), (2, 10), (3, 10), purse_cp=505),
        **fields,
    )


def plan(gm, item, crafter, quality):
    gm.fill("New project", item)
    gm.choose("Crafter", crafter)
    gm.choose("Quality", quality)


def pass_days(gm, days, *dice):
    gm.press("Ctrl+Shift+D")
    gm.answer(days, *dice)
    assert gm.prompt is None


def test_three_weeks_of_rest_and_a_sword(launch):
    gm = launch(after_the_tavern(), "Crafting")
    plan(gm, "Two-handed sword 50 gp", "Brann", "High-quality, DC 15")
    assert gm.figure("Needs") == "14 or less"
    gm.click("Get materials")
    assert gm.sheet("Brann").purse_cp == 333

    gm.turn_to("Downtime")
    gm.fill("Days", "21")
    gm.press("Escape")
    preview = gm.table("Downtime")
    assert "needs 1 day more" in preview.text("Lio", "What to expect")
    assert "whole after 2 days" in preview.text("Wren", "What to expect")
    assert preview.text("Brann", "Does") == "Make Two-handed sword"

    pass_days(gm, 14, 9, 6, 17)
    gm.turn_to("Projects")
    assert gm.figure("Progress") == "300 of 500 sp"
    gm.choose("Tools", "Improvised, -2")
    assert gm.figure("Needs") == "12 or less"
    pass_days(gm, 7, 12, 13)

    gm.turn_to("Projects")
    assert [row[:7] for row in gm.table("Ledger").rows] == [
        ["Day 1", "9 needs 14", "6", "300 sp", "300 sp", "200 sp", "Progress"],
        ["Day 8", "17 needs 14", "–", "–", "300 sp", "200 sp", "Failed add loss"],
        ["Day 15", "12 needs 12", "13", "405 sp", "705 sp", "0 sp", "Done"],
    ]
    assert (gm.figure("Status"), gm.sheet("Brann").purse_cp) == ("Made", 333)
    assert game_day(gm.campaign.minute) == 22
    assert (currents(gm.campaign, "lio"), maxima(gm.campaign, "lio")) == ([7, 10, 9], [7, 10, 10])
    assert currents(gm.campaign, "wren") == [7, 12, 9]
    assert currents(gm.campaign, "brann") == [11, 8, 9]


def test_hilds_arrows_cost_the_party_no_more_time(launch):
    forging = worked(after_the_tavern(projects=(SWORD,)), 9, 6, project_id="sword")
    gm = launch(forging, "Crafting")
    plan(gm, "Arrows 30 cp", "Hild", "Very simple, DC 5")
    gm.choose("Pace", "By the day")
    gm.press("F9")
    gm.answer(5, 5)
    assert gm.sheet("Hild").purse_cp == 96
    assert gm.table("Ledger").rows[0][3:7] == ["90 cp", "90 cp", "0 cp", "Done in 1/3 day"]
    assert gm.campaign.minute == forging.minute
    gm.window.session.select("hild")
    gm.turn_to("Character")
    gm.turn_to("Belongings")
    assert gm.table("Items").rows[-1][1:4] == ["Arrows", "1", "3 sp"]
    assert gm.table("Purse movements").rows == [["Day 1", "Materials for Arrows", "-1 sp"]]


def test_what_the_untrained_can_make(launch):
    gm = launch(after_the_tavern(), "Crafting")
    for quality, needs in (("Very simple, DC 5", 11), ("Typical, DC 10", 6)):
        plan(gm, "Stool 90 gp", "Wren", quality)
        gm.choose("Materials", "Free")
        for dice in ([needs, 1], [needs + 1]):
            gm.press("F9")
            gm.answer(*dice)
        assert gm.table("Ledger").column("Result") == ["Progress", "Failed"]
    plan(gm, "Cabinet 9 gp", "Wren", "High-quality, DC 15")
    assert gm.figure("Needs") == "Not allowed"
    before = gm.campaign
    gm.press("F9")
    assert "cannot make a high-quality item" in gm.prompt
    gm.press("Escape")
    assert gm.campaign == before


def test_the_botched_repair(launch):
    gm = launch(after_the_tavern(), "Crafting")
    plan(gm, "Lock 20 gp", "Wren", "Complex, DC 20")
    gm.choose("Job", "Repair")
    figures = [gm.figure(name) for name in ("Progress", "Needs", "Chance to break it")]
    assert figures == ["0 of 40 sp", "1 or less", "45%"]
    gm.click("Work a week  F9")
    assert "45% to break it" in gm.text()
    gm.answer(12)
    assert gm.figure("Status") == "Broken"
    gm.press("Ctrl+Z", "F9")
    gm.answer(11)
    assert gm.table("Ledger").column("Result") == ["Botched"]
    gm.press("F9")
    assert "only the trained" in gm.prompt
    gm.press("Escape")

    gm.choose("Crafter", "A hired hand")
    gm.fill("Hand's name", "Locksmith")
    gm.fill("Score", "14")
    assert gm.figure("Needs") == "9 or less"
    gm.press("F9")
    gm.answer(9, 2)
    assert gm.table("Ledger").rows[1][3:7] == ["320 sp", "320 sp", "0 sp", "Done in 1/8 week"]
    assert gm.figure("Status") == "Repaired"
