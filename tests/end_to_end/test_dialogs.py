"""Everything on the tour, at the screen and text sizes that users have, and by keyboard."""

import ast
import sys
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QDialog, QScrollArea

from gui.files.campaigns.banner import Banner
from gui.preferences import Preferences, save_preferences
from gui.shell.prompts import Prompt
from gui.theme import Scheme
from gui.widgets.dialog import Dialog, room_for
from gui.widgets.focus import tab_stops
from gui.widgets.paragraph import Paragraph
from tests.end_to_end.real_app import ROOT
from tests.end_to_end.tour import tour
from tests.gui.driver import settle
from tests.gui.inspection import SCREENS, clipped, in_front, keyboard_faults

# The system draws the first two, and Qt lays out the third.
NOT_OURS = {"QFileDialog", "QPrintDialog", "QProgressDialog"}


@pytest.fixture
def start_on(start, tmp_path, monkeypatch):
    """A first start that fills a screen of this size. The offscreen platform's own is fixed."""

    def starting(width, height, text_percent, scheme=Scheme.LIGHT):
        monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, width, height))
        save_preferences(tmp_path / "data", Preferences(scheme, text_percent))
        app = start()
        app.window.showNormal()
        app.window.setGeometry(0, 0, width, height)
        settle()
        return app

    return starting


@pytest.fixture
def folder(tmp_path):
    """With a name that is wider than any message."""
    (path := tmp_path / ("Wednesdays" * 8)).mkdir()
    return path


def misfits(app, width, height):
    window = in_front(app)
    if app.window.size().toTuple() != (width, height):
        yield f"the main window has grown to {app.window.size().toTuple()}"
    if window.width() > width or window.height() > height:
        yield f"it is larger than the screen: {window.size().toTuple()}"
    if isinstance(window, Dialog):
        if not QRect(0, 0, width, height).contains(window.frameGeometry()):
            yield "it is partly off the screen"
        scrolls = window.findChild(QScrollArea).verticalScrollBar().maximum() > 0
        if scrolls and window.height() < room_for(window).height():
            yield "it scrolls, though the screen has room"
    yield from clipped(app)


@pytest.mark.parametrize("screen", SCREENS, ids=str)
def test_everything_fits_the_screen_and_nothing_is_clipped(start_on, folder, screen):
    app = start_on(*screen)
    faults = [(stop, fault) for stop in tour(app, folder) for fault in misfits(app, *screen[:2])]
    assert faults == []


def test_everything_works_by_keyboard(start_on, folder):
    app, faults = start_on(1093, 614, 100, Scheme.DARK), []
    for stop in tour(app, folder):
        window = in_front(app)
        if isinstance(window, QDialog):
            assert window.accessibleName(), stop
            assert window.focusWidget() in list(tab_stops(window)), stop
            assert window.focusWidget().property("look") != "grave", stop
        faults += [(stop, fault) for fault in keyboard_faults(app)]
    assert faults == []


def _name(node):
    return getattr(node, "id", getattr(node, "attr", ""))


def _source():
    return [
        (path, node)
        for path in (ROOT / "gui").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
    ]


def _places_that_build(nodes, kinds):
    """The lines that call one of these, or a subclass, or any dialog class of Qt's."""
    classes = {n.name: {*map(_name, n.bases)} for _, n in nodes if isinstance(n, ast.ClassDef)}
    names = {_name(node) for _, node in nodes}
    kinds = kinds | {n for n in names if n.endswith(("Dialog", "MessageBox", "Wizard"))} - NOT_OURS
    while more := {name for name, bases in classes.items() if bases & kinds} - kinds:
        kinds |= more
    calls = [(path, node) for path, node in nodes if isinstance(node, ast.Call)]
    lines = {(path, call.lineno) for path, call in calls if _name(call.func) in kinds}
    # Qt's ready-made boxes are called as `QMessageBox.question(...)`.
    owners = ((path, call, _name(getattr(call.func, "value", None))) for path, call in calls)
    lines |= {(path, call.lineno) for path, call, owner in owners if owner in kinds - {"QDialog"}}
    return lines, kinds & classes.keys()


def test_the_tour_leaves_nothing_out(start_on, folder, monkeypatch):
    """A new dialog, side window, popup, banner or prompt fails here until the tour passes it."""
    lines_run, classes_built = set(), set()

    def watch(kind, build):
        def building(self, *arguments, **named):
            classes_built.update(each.__name__ for each in type(self).__mro__)
            frame = sys._getframe()
            while frame := frame.f_back:
                lines_run.add((Path(frame.f_code.co_filename), frame.f_lineno))
            build(self, *arguments, **named)

        monkeypatch.setattr(kind, "__init__", building)

    for kind in (Dialog, Banner, Prompt):
        watch(kind, kind.__init__)
    app, nodes = start_on(*SCREENS[0]), _source()
    popups = {stop for stop in tour(app, folder) if QApplication.activePopupWidget()}
    lines, classes = _places_that_build(nodes, {"Banner", "Prompt", "notice", "_notify"})
    assert classes - classes_built == set()
    assert lines - lines_run == set()
    # Any widget can be made one of these.
    mentions = Counter(_name(node) for _, node in nodes)
    assert mentions["side_window"] == len(app.window._side_windows)
    assert mentions["Popup"] == len(popups)


@pytest.mark.parametrize("is_open", [True, False])
def test_a_side_window_follows_the_text_size(start_on, is_open):
    app = start_on(1366, 768, 80)
    app.press("Return", "Ctrl+,")
    small = app.front.width()
    if not is_open:
        app.press("Escape")
    app.command("Normal text size")
    app.command("Campaign settings…")
    assert app.front.width() > small
    assert list(misfits(app, 1366, 768)) == []


def test_a_side_window_keeps_the_size_that_it_was_given(start_on):
    app = start_on(1366, 768, 100)
    app.press("Return", "Ctrl+J")
    app.front.resize(700, 400)
    app.command("Dark theme")
    app.press("Escape", "Ctrl+J")
    assert app.front.size().toTuple() == (700, 400)


def test_a_word_that_is_longer_than_the_line_is_shown_to_its_end(qtbot):
    pictures = []
    for ending in "ab":
        qtbot.addWidget(paragraph := Paragraph("W" * 300 + ending))
        paragraph.resize(400, paragraph.heightForWidth(400))
        pictures.append(paragraph.grab().toImage())
    assert pictures[0] != pictures[1]
