"""What the parts of every screen do, seen on the pages that use them."""

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QPixmapCache
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from gui.widgets.chart import Chart
from tests.benchmarks.campaigns import sample
from tests.engine.evening import evening
from tests.gui.driver import LEFT, settle
from tests.gui.inspection import EventCounter


def drawn(app, name):
    chart = app.find(name, Chart)
    app.wait()
    return chart


def test_a_chart_gives_the_values_under_the_mouse(launch):
    app = launch(sample(), "Climbing")
    app.turn_to("Odds")
    drawing = drawn(app, "Who gets up").drawing
    for index, words in ((0, "Unaided: 55%"), (2, "Climber: Sigrun Fell")):
        QTest.mouseMove(drawing, drawing.place.map(QPointF(index, 0.3)).toPoint())
        settle()
        assert words in QToolTip.text()
    QToolTip.hideText()


def test_a_chart_comes_back_whether_or_not_its_picture_was_kept(launch):
    app = launch(sample(), "Climbing")
    app.turn_to("Odds")
    chart = drawn(app, "Who gets up")
    picture = chart.drawing.grab().toImage()
    app.press("Ctrl+1", "Ctrl+4")
    assert chart.drawing.grab().toImage() == picture
    app.press("Ctrl+1")
    QPixmapCache.clear()
    app.press("Ctrl+4")
    assert drawn(app, "Who gets up").drawing.grab().toImage() == picture


def test_prompts_come_and_go_without_moving_the_tab(launch):
    app = launch(sample(), "Melee")
    resizes = EventCounter(app.window.tabs, QEvent.Type.Resize)
    app.press("Ctrl+D")
    app.answer(3)
    assert " takes 3" in app.prompt
    app.press("1", "F5", "Escape")
    assert resizes.count == 0


def test_a_change_that_moves_columns_is_painted_once(launch):
    app = launch(sample(), "Climbing")
    app.press("Ctrl+L")
    paints = EventCounter(app.table("Climbers").view.viewport(), QEvent.Type.Paint)
    assert "On the rope" in app.table("Climbers").titles
    app.answer(1)
    assert "On the rope" not in app.table("Climbers").titles
    assert paints.count == 1


def test_the_keyboard_stays_in_a_table_whose_row_is_deleted(launch):
    app = launch(sample(), "Checks")
    app.turn_to("Chase")
    quarries = app.table("Quarries")
    quarries.click("Odo Marsh")
    app.press("Delete", "Delete")
    assert [row[0] for row in quarries.rows] == ["Tamsin Reed", "Piers Linnet"]


def test_a_refused_click_leaves_with_its_page(launch):
    app = launch(evening(), "Climbing")
    app.choose("Carrying", "Lio")
    app.table("Climbers").click("Lio", "Roll")
    assert app.problem == "A passenger does not roll."
    app.press("Ctrl+1")
    assert app.problem == ""


def test_a_party_that_is_all_stuck_is_not_listed_by_name(launch):
    app = launch(sample(), "Climbing")
    app.press("Ctrl+L")
    app.answer(99)
    assert "Odo Marsh and Sigrun Fell cannot." in app.text()
    app.answer(99, 99)
    assert "As things stand, nobody can." in app.text()


def test_enter_leads_through_the_cliff_to_the_climbers(launch):
    app = launch(evening())
    app.press("Ctrl+4")
    app.answer(60)
    app.press("T", "Return", "S", "Return", "R")
    assert app.prompt == "Brann: climb, free, 1d100"
    assert app.campaign.cliffs[0].footing == "slightly_slippery"


def test_undo_is_one_click_beside_the_result(launch):
    app = launch(sample(), "Melee")
    before = app.campaign
    assert "Undo" not in app.text()
    app.press("Ctrl+R")
    app.answer(3)
    assert app.campaign.minute > before.minute
    app.click("Undo")
    assert app.campaign is before


def test_a_double_click_does_not_reach_the_button_that_comes_next(launch):
    app = launch(sample(), "Melee")
    app.press("Ctrl+D")
    app.type(3)
    go = app.find("Go")
    place = go.mapTo(app.window, go.rect().center())
    QTest.mouseDClick(app.window.windowHandle(), LEFT, pos=place)
    settle()
    assert app.window.childAt(place) in app.window.prompt_bar.prompt.buttons
    assert app.prompt == "Tamsin Reed takes 3 from direct damage"
