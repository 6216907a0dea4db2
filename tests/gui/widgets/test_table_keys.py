"""Tables take the keys of a spreadsheet."""

import pytest

from gui.models.rows import Column
from gui.widgets.fields import text_field
from gui.widgets.table import Table
from tests.benchmarks.campaigns import sample
from tests.engine.evening import evening


@pytest.fixture
def thief(launch):
    app = launch(evening())
    app.press("F8")
    return app


def cursor(table):
    index = table.view.currentIndex()
    return index.row(), table.view.source.columns[index.column()].title


@pytest.mark.parametrize("opened_by", [None, "click", "F2", "Return"])
@pytest.mark.parametrize(
    ("key", "points"),
    [
        ("Down", ["0", "10", "15"]),
        ("Return", ["0", "10", "15"]),
        ("Up", ["15", "10", "0"]),
        ("Shift+Return", ["15", "10", "0"]),
    ],
)
def test_a_column_of_numbers_is_typed_straight_through(thief, opened_by, key, points):
    table = thief.table("Thief skills")
    table.click(1, "Points")
    if opened_by != "click":
        thief.press("Escape")
    if opened_by in ("F2", "Return"):
        thief.press(opened_by)
    thief.type(10)
    thief.press(key)
    thief.answer(15)
    assert table.column("Points")[:3] == points


def test_tab_goes_along_the_row_and_enter_back_to_where_it_began(thief):
    table = thief.table("Thief skills")
    table.click(0, "Kit")
    for number in (1, 2):
        thief.type(number)
        thief.press("Tab")
    thief.answer(3)
    assert [table.cell(0, title).text for title in ("Kit", "Armour", "Points")] == ["+1", "+2", "3"]
    assert cursor(table) == (1, "Kit")
    thief.press("Shift+Tab", "Shift+Tab")
    assert cursor(table) == (0, "Points")


def test_left_and_right_leave_a_cell_typed_over_but_not_one_opened_with_f2(thief):
    table = thief.table("Thief skills")
    table.click(0, "Armour")
    thief.type(4)
    thief.press("Right")
    thief.type(15)
    thief.press("Left", "Right", "F2", "Left", "Backspace")
    thief.answer(2)
    assert (table.cell(0, "Armour").text, table.cell(0, "Points").text) == ("+4", "25")


def test_escape_restores_and_backspace_empties(thief):
    table = thief.table("Thief skills")
    table.fill(0, "Points", 10)
    thief.press("Up")
    thief.type(25)
    thief.press("Escape")
    assert (table.cell(0, "Points").text, cursor(table)) == ("10", (0, "Points"))
    thief.press("Backspace", "Return")
    assert table.cell(0, "Points").text == "0"


@pytest.mark.parametrize("key", ["Return", "Down", "Up", "Tab", "Shift+Tab"])
def test_refused_text_holds_the_cursor(thief, key):
    table = thief.table("Thief skills")
    table.click(1, "Points")
    thief.type("1x")
    thief.press(key)
    assert cursor(table) == (1, "Points")
    assert "whole number" in thief.problem
    table.click(3, "Base")
    assert thief.problem.startswith("Not changed.")


def test_undo_leaves_no_stale_text_in_a_cell(thief):
    table = thief.table("Thief skills")
    table.click(0, "Points")
    thief.type(12)
    thief.press("Ctrl+Z")
    thief.answer(5)
    assert table.cell(0, "Points").text == "5"


def test_letters_are_text_on_a_cell_of_text(qtbot):
    typed, pressed = [], []
    words = Column("Words", str, editor=lambda _: text_field().when_edited(typed.append))
    table = Table("Lines", [Column("Name", str), words], row_id=None)
    table.keys["D"] = lambda: pressed.append("D")
    qtbot.addWidget(table)
    table.show_rows(["one"])
    table.show()
    for column in (0, 1):
        table.setCurrentIndex(table.source.index(0, column))
        qtbot.keyClicks(table, "d")
    assert (pressed, typed) == (["D"], ["d"])


def test_letters_are_text_in_a_field_and_commands_after_it(launch):
    app = launch(sample(), "Melee", size=(1920, 1080))
    table = app.table("Fighters")
    table.order(1, "C", "dazed")
    app.press("D")
    assert table.pills(1) == ["dazed"]
    assert app.prompt is not None


def test_a_cell_with_a_list_takes_typing_tab_and_escape(launch):
    app = launch(sample(), "Melee", size=(1920, 1080))
    table, before = app.table("Fighters"), app.campaign
    table.click(1, "Target")
    app.press("Down", "Escape")
    assert app.campaign is before
    assert table.view.hasFocus()
    app.type("o")
    app.press("Tab")
    assert table.cell(1, "Target").text.startswith("O")
    assert cursor(table) == (2, "Weapon")


def test_enter_after_removing_a_row_removes_no_other(launch):
    app = launch(sample(), "Checks")
    app.turn_to("Chase")
    table = app.table("Quarries")
    count = len(table.rows)
    table.click(0, "")
    app.press("Return")
    assert len(table.rows) == count - 1


def test_the_keyboard_can_leave_every_table(launch):
    app = launch(sample())
    for path in app.every_page():
        for table in app.visible(Table):
            if table is app.window.sidebar.party or not table.source.rows:
                continue
            last = (len(table.source.rows) - 1, len(table.source.columns) - 1)
            for place, keys in (
                ((0, 0), ["Escape", "Tab"]),
                ((0, 0), ["Ctrl+Tab"]),
                ((0, 0), ["Shift+Tab"]),
                (last, ["Tab"]),
            ):
                table.setFocus()
                table.setCurrentIndex(table.source.index(*place))
                app.press(*keys)
                assert not table.hasFocus(), (path, table.accessibleName(), keys)
