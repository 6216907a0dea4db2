import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF

from engine.core.phrases import game_day
from engine.state.crafting import Price, Span, State
from engine.state.settings import RuleSets, Settings
from gui import theme
from gui.theme import Tone
from tests.engine.adnd.projects import LOCK, SWORD, project_of, worked
from tests.engine.adnd.test_crafting import all_hurt, hit_points
from tests.engine.evening import evening


def drawn(gm, title):
    if "Show the charts" in gm.text():
        gm.click("Show the charts")
    gm.turn_to(title)
    chart = gm.find(f"{title} chart")
    gm.wait()
    return chart


def colours_near(chart, x, y):
    point = chart.drawing.place.map(QPointF(x, y)).toPoint()
    image = chart.drawing.grab().toImage()
    return [image.pixelColor(point.x(), point.y() + down) for down in (-1, 0, 1)]


def test_undoing_a_week_restores_coin_date_and_warnings(launch):
    gm = launch(evening(projects=(replace(LOCK, crafter="brann"),)), "Crafting")
    before = gm.campaign
    gm.press("F9")
    gm.answer(5)
    assert (gm.sheet("Brann").purse_cp, game_day(gm.campaign.minute)) == (1600, 8)
    assert "only the trained may take on" in gm.text()
    gm.press("Ctrl+Z")
    assert gm.campaign == before
    assert "only the trained may take on" not in gm.text()
    assert (gm.figure("Chance to break it"), gm.table("Ledger").rows) == ("45%", [])


def test_downtime_is_one_undo_step_and_a_risky_repair_must_be_chosen(launch):
    gm = launch(evening(projects=(SWORD, LOCK)), "Crafting")
    before = gm.campaign
    gm.press("Ctrl+Shift+D")
    table = gm.table("Downtime")
    assert table.text("Wren", "Does") == "Rest"
    table.choose("Wren", "Does", "Repair Lock")
    assert "45% to break it" in table.text("Wren", "What to expect")
    gm.fill("Days", "14")
    gm.answer(9, 6, 17)
    assert "Wren has 0 cp" in gm.prompt
    gm.press("G")
    gm.answer(3)
    assert (gm.sheet("Brann").purse_cp, game_day(gm.campaign.minute)) == (333, 15)
    assert project_of(gm.campaign, "lock").state is State.BOTCHED
    gm.press("Ctrl+Z")
    assert gm.campaign == before


def test_a_project_outlives_its_crafter(launch):
    gm = launch(worked(evening(projects=(SWORD,)), 9, 6, project_id="sword"))
    gm.click("Delete")
    gm.press("F9")
    assert "Nobody is working on" in gm.problem
    assert gm.figure("Progress") == "300 of 500 sp"
    gm.choose("Crafter", "Hild")
    assert gm.figure("Needs") == "13 or less"
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.figure("Needs") == "14 or less"


def test_lost_materials_and_abandoning(launch):
    gm = launch(worked(evening(projects=(SWORD,)), 17, project_id="sword"), "Crafting")
    gm.table("Ledger").click(0, "Result")
    gm.answer("lots")
    assert "is not money" in gm.problem
    gm.fill("Answer", "2gp 5sp")
    assert gm.table("Ledger").column("Result") == ["Failed, 2 gp 5 sp lost"]
    assert gm.sheet("Brann").purse_cp == 83
    gm.click("Abandon")
    assert gm.figure("Status") == "Abandoned"
    gm.click("Take it up again")
    assert gm.figure("Needs") == "14 or less"


def test_the_price_list_is_edited_reset_and_used(launch):
    gm = launch(evening(), "Crafting")
    gm.command("Edit the price list")
    table, add = gm.table("Prices"), "Add an item, such as Silver flute 12 gp"
    table.fill("Bell", "Price", "2gp 5sp")
    assert gm.campaign.prices == (Price("Bell", 250),)
    table.click("Bell")
    gm.press("Delete")
    assert (gm.campaign.prices, table.text("Bell", "Price")) == ((), "1 gp")
    gm.fill(add, "<b>Flute")
    assert "a price after its name" in gm.problem
    gm.fill(add, "<b>Flute 12 gp")
    gm.fill("Search the prices", "flu")
    assert table.column("Item") == ["<b>Flute"]
    table.click(0, 4)
    assert gm.figure("Progress") == "0 of 120 sp"
    gm.fill("Price", "12")
    assert "Name the coin" in gm.problem


def test_a_sting_sheet_shows_the_purse_and_no_items(launch):
    campaign = worked(evening(projects=(SWORD,)), 1, 20, project_id="sword")
    gm = launch(replace(campaign, settings=Settings(RuleSets.STING)))
    gm.turn_to("Belongings")
    assert gm.table("Purse movements").column("Amount") == ["-16 gp 6 sp 7 cp"]
    assert "Repair" not in gm.text()


def test_the_charts_draw_their_numbers(launch):
    gm = launch(worked(evening(projects=(LOCK, SWORD)), 9, 6, project_id="sword"), "Crafting")
    accent = theme.colour(Tone.ACCENT)
    assert accent in colours_near(drawn(gm, "Progress"), 0.5, 150)
    time_left = drawn(gm, "Time left")
    assert accent in colours_near(time_left, 0, 0.66)
    assert accent not in colours_near(time_left, 1, 0.3)
    by_the_week = theme.paint(theme.colours().series[1])
    assert by_the_week in colours_near(drawn(gm, "Pace"), 10, 0.7)
    gm.table("Projects").click("Lock")
    risk = drawn(gm, "Risk")
    assert theme.colour(Tone.BAD) in colours_near(risk, 0, 0.4)
    assert theme.colour(Tone.WARN) in colours_near(risk, 0, 0.5)


@pytest.mark.parametrize("price_cp", [1, 400, 10**11])
def test_the_bars_of_the_time_left_add_up_at_any_price(launch, price_cp):
    gm = launch(evening(projects=(replace(SWORD, price_cp=price_cp, span=Span.DAY),)), "Crafting")
    plot = drawn(gm, "Time left").plot
    assert sum(plot.series[0].values) == pytest.approx(1, abs=1e-4)
    assert len(plot.labels) < 32


def test_the_gm_says_who_rests_during_the_work_and_who_stays_in_bed(launch):
    gm = launch(all_hurt(SWORD), "Crafting")
    gm.click("Lio rests")
    gm.press("F9")
    gm.answer(20)
    assert hit_points(gm.campaign) == {"brann": 1, "wren": 8, "hild": 8, "lio": 1}
    gm.press("Ctrl+Z", "Ctrl+Shift+D")
    gm.table("Downtime").click("Wren")
    gm.press("B")
    gm.fill("Days", "7")
    gm.answer(20)
    assert hit_points(gm.campaign) == {"brann": 1, "wren": 22, "hild": 8, "lio": 8}
