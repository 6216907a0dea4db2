"""Every page and side window, at the screen and text sizes that users have."""

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
)

import resources
from engine import codec
from gui.theme import DARK, LIGHT, Tone
from gui.widgets.focus import tab_stops
from gui.widgets.labels import Line
from gui.widgets.table import Table
from tests.gui.driver import settle

# Logical sizes: 1366x768 at scales 1 and 1.25, and 2560x1600 at scale 2.
SCREENS = [(1366, 768, 100), (1093, 614, 100), (1280, 800, 100), (1366, 768, 80), (1366, 768, 200)]
CONTROLS = (QAbstractButton, QComboBox, QLabel, QLineEdit, Table)


def sample():
    return codec.decode(resources.path("sample_campaign.json").read_bytes())


def describe(widget):
    text = widget.text() if hasattr(widget, "text") else ""
    return f"{type(widget).__name__} {widget.accessibleName() or text!r}"


def squeezed_columns(table):
    for index, column in enumerate(table.source.columns):
        wanted = table.itemDelegate().cells.width_for(column)
        if len(table.source.columns) > 1 and 0 < table.columnWidth(index) < wanted * 0.95:
            yield f"{describe(table)} has too little room for {column.title!r}"


def clipped(app):
    """Whatever is cut off, other than by a page's vertical scrolling."""
    for area in app.visible(QScrollArea):
        if area.widget().width() > area.viewport().width():
            yield f"a page is {area.widget().width() - area.viewport().width()} px too wide"
    for widget in app.visible():
        if not isinstance(widget, CONTROLS) or isinstance(widget.parent(), CONTROLS):
            continue
        inner = widget
        while (outer := inner.parentWidget()) and not isinstance(outer.parent(), QScrollArea):
            if not outer.rect().contains(inner.geometry()):
                yield f"{describe(widget)} sticks out of its {type(outer).__name__}"
            if outer.isWindow():
                break
            inner = outer
        if (
            isinstance(widget, Table)
            and widget.horizontalHeader().length() > widget.viewport().width()
        ):
            yield f"{describe(widget)} is wider than its room"
        if isinstance(widget, Table):
            yield from squeezed_columns(widget)
        hint = widget.sizeHint()
        if isinstance(widget, QLabel) and widget.wordWrap():
            cut = widget.text() and widget.heightForWidth(widget.width()) > widget.height() + 1
        elif isinstance(widget, QLabel | QAbstractButton) and not isinstance(widget, Line):
            cut = hint.width() > widget.width() or hint.height() > widget.height()
        else:
            cut = widget.fontMetrics().height() > widget.height()
        if cut:
            yield f"{describe(widget)} is cut off"


@pytest.mark.parametrize(("width", "height", "text_percent"), SCREENS)
def test_nothing_is_clipped(launch, width, height, text_percent):
    app = launch(sample(), size=(width, height), text_percent=text_percent)
    faults = {}
    for page in app.every_page():
        faults[page] = list(clipped(app))
        assert app.window.size().toTuple() == (width, height), page
    for key in ("F5", "Ctrl+J", "Ctrl+,", "F1", "Ctrl+/", "Ctrl+Shift+D", "Ctrl+K"):
        app.press(key)
        settle()
        faults[key] = list(clipped(app))
        assert app.front.height() <= max(height, 768), key
        assert app.front.width() <= 1366, key
        app.press("Escape")
    assert {place: found for place, found in faults.items() if found} == {}


def test_everything_that_takes_the_keyboard_has_a_name_and_is_reached_by_tab(launch):
    app = launch(sample())
    for page in app.every_page():
        stops = list(tab_stops(app.window))
        nameless = [
            type(stop).__name__
            for stop in stops
            if not (stop.accessibleName() or (isinstance(stop, QAbstractButton) and stop.text()))
        ]
        assert nameless == [], page
        stops[0].setFocus()
        reached = []
        for _ in stops:
            reached.append(app.window.focusWidget())
            app.press("Tab")
        assert reached == stops, page


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(first, second):
    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=lambda colours: colours.name)
def test_colours_meet_wcag_aa(colours):
    for ground in (colours.window, colours.card, colours.field, colours.selection):
        for tone in Tone:
            assert contrast(getattr(colours, tone), ground) >= 4.5, (tone, ground)
    for ground in (colours.accent, colours.accent_hover):
        assert contrast(colours.on_accent, ground) >= 4.5
    for ground in (colours.window, colours.card):
        for graphic in (colours.edge, *colours.series):
            assert contrast(graphic, ground) >= 3, (graphic, ground)


def test_text_size_and_theme_reach_every_widget_at_once(launch):
    app = launch(sample(), "Melee", text_percent=200)
    widgets = (app.find("Fighters"), app.find("Write a note"), app.window.status.saved)
    double = QApplication.font().pointSizeF()
    assert {widget.font().pointSizeF() for widget in widgets} == {double}
    app.press("Ctrl+0")
    assert {widget.font().pointSizeF() for widget in widgets} == {double / 2}
    app.command("Dark theme")
    assert {widget.palette().windowText().color().name() for widget in widgets} == {DARK.text}
