"""What is wrong with the window in front, for the eye and for the keyboard."""

from itertools import pairwise

from PySide6.QtCore import QObject, QPoint, QRect, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

from gui.widgets.focus import tab_stops
from gui.widgets.labels import Line
from gui.widgets.paragraph import Paragraph
from gui.widgets.table import Table

# Logical sizes, with the text size: 1366x768 at scales 1 and 1.25, and 2560x1600 at scale 2.
SCREENS = [(1366, 768, 100), (1093, 614, 100), (1280, 800, 100), (1366, 768, 80), (1366, 768, 200)]
_CONTROLS = (QAbstractButton, QComboBox, QLabel, QLineEdit, Table)


class EventCounter(QObject):
    def __init__(self, widget, kind):
        super().__init__(widget)
        self.kind, self.count = kind, 0
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() is self.kind
        return False


def in_front(app):
    return QApplication.activePopupWidget() or app.front


def _in_view(window, kind=QWidget):
    return [w for w in window.findChildren(kind) if w.isVisible() and w.window() is window]


def _describe(widget):
    text = widget.text() if hasattr(widget, "text") else ""
    return f"{type(widget).__name__} {widget.accessibleName() or text!r}"


def _squeezed_columns(table):
    if table.horizontalHeader().length() > table.viewport().width():
        yield f"{_describe(table)} is wider than its room"
    for index, column in enumerate(table.source.columns):
        wanted = table.itemDelegate().cells.width_for(column)
        if len(table.source.columns) > 1 and 0 < table.columnWidth(index) < wanted * 0.95:
            yield f"{_describe(table)} has too little room for {column.title!r}"


def _has_too_long_a_word(label):
    if isinstance(label, Paragraph) or label.textFormat() is not Qt.TextFormat.PlainText:
        return False
    wrapped = label.fontMetrics().boundingRect(label.rect(), Qt.TextFlag.TextWordWrap, label.text())
    return wrapped.width() > label.width()


def _is_cut(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        too_low = widget.heightForWidth(widget.width()) > widget.height() + 1
        return widget.text() and (too_low or _has_too_long_a_word(widget))
    if isinstance(widget, QLabel | QAbstractButton) and not isinstance(widget, Line):
        hint = widget.sizeHint()
        return hint.width() > widget.width() or hint.height() > widget.height()
    return widget.fontMetrics().height() > widget.height()


def clipped(app):
    """Whatever is cut off, other than by a page's vertical scrolling."""
    window = in_front(app)
    for area in _in_view(window, QScrollArea):
        if area.widget().width() > area.viewport().width():
            yield f"a page is {area.widget().width() - area.viewport().width()} px too wide"
    for widget in _in_view(window):
        if not isinstance(widget, _CONTROLS) or isinstance(widget.parent(), _CONTROLS):
            continue
        inner = widget
        while (outer := inner.parentWidget()) and not isinstance(outer.parent(), QScrollArea):
            if not outer.rect().contains(inner.geometry()):
                yield f"{_describe(widget)} sticks out of its {type(outer).__name__}"
            if outer.isWindow():
                break
            inner = outer
        if isinstance(widget, Table):
            yield from _squeezed_columns(widget)
        if _is_cut(widget):
            yield f"{_describe(widget)} is cut off"


def _place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def _scroller(widget):
    while widget and not isinstance(widget, QScrollArea):
        widget = widget.parentWidget()
    return widget


def _goes_backwards(stop, following):
    """The eye goes right, or down, or up to the top of the next column."""
    here, there = _place(stop), _place(following)
    onwards = there.left() > here.left() or there.top() > here.center().y()
    return _scroller(stop) is _scroller(following) and not onwards


def keyboard_faults(app):
    """Presses Tab all the way round, and puts the focus back."""
    # An answer that arrives on the way would add a stop.
    window = in_front(app.wait())
    stops, focused = list(tab_stops(window)), window.focusWidget()
    for stop in stops:
        if not (stop.accessibleName() or (isinstance(stop, QAbstractButton) and stop.text())):
            yield f"{_describe(stop)} has no name"
    # In a popup, Tab has a meaning of its own.
    if not stops or window is QApplication.activePopupWidget():
        return
    for control in _in_view(window):
        takes_input = isinstance(control, QAbstractButton | QComboBox | QLineEdit | QTabBar)
        is_part = isinstance(control.parent(), (*_CONTROLS, QTabBar))
        if takes_input and control.isEnabled() and not is_part and control not in stops:
            yield f"Tab passes {_describe(control)} by"
    for stop, following in pairwise(stops):
        if _goes_backwards(stop, following):
            yield f"Tab goes back from {_describe(stop)} to {_describe(following)}"
    stops[-1].setFocus()
    app.press("Tab")
    for stop in stops:
        if window.focusWidget() is not stop:
            yield f"Tab reaches {_describe(window.focusWidget())}, not {_describe(stop)}"
            break
        if stop.visibleRegion().isEmpty():
            yield f"{_describe(stop)} takes the keyboard out of view"
        with_focus = stop.grab().toImage()
        app.press("Tab")
        if len(stops) > 1 and stop.grab().toImage() == with_focus:
            yield f"{_describe(stop)} does not show that it has the keyboard"
    (focused or window).setFocus()
