"""Typed text outlasts undo, quitting, switching and limits."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.state.record import MAX_TEXT
from gui.widgets.long_text import LongText
from tests.end_to_end.real_app import night, saved, start  # noqa: F401
from tests.engine.evening import evening
from tests.gui.driver import settle

PARAGRAPH = "He owes the miller. She knows"
NOTE, ADD_SKILL = "Write a note", "Add a skill, such as Riding +2"


def paste(app, text):
    QApplication.clipboard().setText(text)
    app.press("Ctrl+V")


@pytest.fixture
def notes(launch):
    app = launch(evening())
    app.turn_to("Notes")
    app.find("Notes", LongText).setFocus()
    app.type(PARAGRAPH)
    return app


@pytest.mark.parametrize(
    "keys",
    [
        ("Ctrl+A", "x"),
        ("Ctrl+A", "Delete"),
        ("Ctrl+A", "Ctrl+X"),
        ("Ctrl+Backspace",),
        ("Backspace", "Backspace", "Backspace"),
        ("Home", "Delete", "Delete"),
        ("Home", "a", "b"),
        ("Shift+Left", "x"),
    ],
)
def test_undo_brings_back_what_an_edit_took_from_a_paragraph(notes, keys):
    notes.press(*keys)
    edited = notes.sheet("Brann").notes
    assert edited != PARAGRAPH
    notes.press("Ctrl+Z")
    assert notes.sheet("Brann").notes == notes.find("Notes", LongText).toPlainText() == PARAGRAPH
    notes.press("Ctrl+Y")
    assert notes.sheet("Brann").notes == edited


def test_long_text_undoes_by_the_sentence_and_typing_goes_on_from_there(notes):
    notes.press("Ctrl+Z")
    notes.type(" Paid.")
    assert notes.sheet("Brann").notes == "He owes the miller. Paid."


def test_long_text_never_shows_what_is_not_saved(notes):
    paste(notes, "x" * MAX_TEXT)
    assert "200,000 characters at most" in notes.problem
    notes.type("!")
    shown = notes.find("Notes", LongText).toPlainText()
    assert shown == notes.sheet("Brann").notes == f"{PARAGRAPH}!"


@pytest.mark.parametrize("keys", [("Ctrl+A", "x"), ("Ctrl+A", "Delete")])
def test_undo_brings_back_a_line_that_was_typed_over(launch, keys):
    app = launch(evening())
    app.find("Name").setFocus()
    app.press("End")
    app.type(" the Bold")
    app.press(*keys, "Ctrl+Z")
    assert app.campaign.characters[0].name == app.find("Name").text() == "Brann the Bold"


def test_a_line_that_reaches_its_limit_keeps_what_was_typed(launch):
    app = launch(evening(), "Checks")
    app.turn_to("Performance")
    app.find("Venue").setFocus()
    paste(app, "x" * 499)
    app.type("yz")
    assert app.campaign.venue.name == app.find("Venue").text() == "x" * 499 + "y"
    assert "500 characters at most" in app.problem


def test_a_long_journal_note_is_kept_whole(launch):
    app = launch(evening())
    app.find(NOTE).setFocus()
    paste(app, "word " * 8000 + "end")
    paste(app, "x" * MAX_TEXT)
    assert "200,000 characters at most" in app.problem
    app.press("Return")
    assert app.journal() == "word " * 8000 + "end"
    assert (app.find(NOTE).text(), app.campaign.drafts) == ("", ())


def test_a_half_typed_note_stays_with_its_campaign(start, night, tmp_path):  # noqa: F811
    app = start(night)
    app.find(NOTE).setFocus()
    app.type("The miller lied ")
    app.manager.open(saved(evening(), tmp_path / "other.json"))
    assert app.find(NOTE).text() == ""
    app.find(NOTE).setFocus()
    app.press("Ctrl+Z")
    assert app.find(NOTE).text() == ""
    app.window.close()
    app = start(night)
    app.find(NOTE).setFocus()
    app.answer("twice")
    assert app.journal() == "The miller lied twice"


def test_a_half_typed_note_outlasts_undo_and_escape(launch):
    app = launch(evening())
    app.fill("Name", "Bran")
    note = app.find(NOTE)
    note.setFocus()
    app.type("The miller")
    app.window.session.undo()
    assert (app.campaign.characters[0].name, note.text()) == ("Brann", "The miller")
    app.press("Escape")
    assert note.text() == ""
    app.press("Ctrl+Z")
    assert note.text() == "The miller"
    app.press("Ctrl+Z", "Ctrl+Y")
    assert note.text() == app.campaign.drafts[0].text == "The miller"


def test_a_half_typed_skill_stays_with_its_character(launch):
    app = launch(evening())
    app.find(ADD_SKILL).setFocus()
    app.type("Riding +")
    app.table("Party").click("Wren")
    assert app.find(ADD_SKILL).text() == ""
    app.table("Party").click("Brann")
    app.find(ADD_SKILL).setFocus()
    app.answer(2)
    assert [(skill.name, skill.bonus) for skill in app.sheet("Brann").skills] == [("Riding", 2)]


def test_a_refused_addition_stays_to_be_corrected(launch):
    app = launch(evening(), "Climbing")
    app.fill("Add a climber", "Nobody")
    assert "Nobody is called" in app.problem
    assert app.find("Add a climber").text() == app.campaign.drafts[0].text == "Nobody"


def test_undo_after_a_command_takes_back_the_command_and_not_the_note(launch):
    app = launch(evening())
    before = app.campaign.minute
    app.press("Ctrl+M")
    app.type("The miller")
    app.press("Ctrl+R")
    app.answer(1)
    app.press("Ctrl+Z", "Ctrl+M")
    app.type(" lied")
    assert (app.campaign.minute, app.find(NOTE).text()) == (before, "The miller lied")


def test_keys_typed_ahead_of_a_tab_reach_the_next_field(launch):
    app = launch(evening())
    app.turn_to("AD&D")
    race, held = app.find("Race"), app.find("Class")
    held.clear()
    race.setFocus()
    app.type("Dw")
    # A busy system has addressed all these keys before the program handles the first.
    addressed = QApplication.activePopupWidget()
    QTest.keyClicks(addressed, "arf\tThief")
    settle()
    assert (race.text(), held.text()) == ("Dwarf", "Thief")


def test_a_list_of_suggestions_is_wide_enough_to_read(launch):
    app = launch(evening())
    app.turn_to("AD&D")
    app.find("Race").setFocus()
    app.type("l")
    popup = QApplication.activePopupWidget()
    assert popup.viewport().width() >= popup.fontMetrics().horizontalAdvance("Halfling")
    app.press("Escape")


def click_at_the_end(field):
    end = QPoint(field.width() - 8, field.height() // 2)
    QTest.mouseClick(field, Qt.MouseButton.LeftButton, pos=end)


def test_typing_after_a_click_on_a_name_replaces_it(launch):
    app = launch(evening())
    for name in ("Isa", "Tam"):
        app.press("Ctrl+N")
        field = QApplication.focusWidget()
        click_at_the_end(field)
        app.type(name)
        assert app.campaign.characters[-1].name == name
        click_at_the_end(field)
        app.type("ra")
        assert app.campaign.characters[-1].name == f"{name}ra"
        app.press("Tab")


def test_a_second_click_on_a_name_places_the_cursor(launch):
    app = launch(evening())
    app.press("Ctrl+N")
    click_at_the_end(QApplication.focusWidget())
    click_at_the_end(QApplication.focusWidget())
    app.type("s")
    assert app.campaign.characters[-1].name == "New characters"
