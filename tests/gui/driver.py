"""Drives the real window with key and mouse events, finding widgets by what users read."""

import time

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QTabBar, QWidget
from shiboken6 import isValid

from gui.background import is_busy
from gui.widgets.pages import Pages
from gui.widgets.problem import Bubble
from gui.widgets.story_view import StoryView
from gui.widgets.table import Table
from gui.widgets.working import Figure

LEFT = Qt.MouseButton.LeftButton
_REAL_WINDOWS = (Qt.WindowType.Window, Qt.WindowType.Dialog)
_PATIENCE_SECONDS = 60
_activated = []


def _act_as_window_manager():
    """The offscreen platform activates popups, and activates nothing when a window closes."""
    _activated[:] = [window for window in _activated if isValid(window) and window.isVisible()]
    active = QApplication.activeWindow()
    if active and active.isVisible() and active.windowType() in _REAL_WINDOWS:
        if _activated[-1:] != [active]:
            _activated.append(active)
    elif _activated:
        _activated[-1].activateWindow()


def settle():
    # Each level of nested layouts catches up one pass after the level inside it.
    for _ in range(8):
        QApplication.processEvents()
        _act_as_window_manager()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _label(text):
    """Without the key after it, which each system writes in its own way."""
    return text.replace("&&", "&").partition("  ")[0]


class Driver:
    """`keys` counts key presses; a number with its Enter, given through `answer`, is one."""

    def __init__(self, window):
        self.window = window
        self.keys = 0

    @property
    def campaign(self):
        return self.window.session.campaign

    def sheet(self, name):
        return next(c for c in self.campaign.characters if c.name == name)

    @property
    def front(self):
        """The window that has the keyboard."""
        return QApplication.activeModalWidget() or QApplication.activeWindow() or self.window

    def wait(self):
        """Until the odds, drawings and files that are made beside the window have arrived."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        settle()
        while is_busy(self.window):
            assert time.monotonic() < deadline, "The window stayed busy."
            time.sleep(0.005)
            settle()
        settle()
        return self

    def visible(self, kind=QWidget):
        front = self.front
        return [w for w in front.findChildren(kind) if w.isVisible() and w.window() is front]

    def find(self, name, kind=QWidget):
        """The one widget in view with this accessible name, or the button with this text."""
        found = [
            widget
            for widget in self.visible(kind)
            if widget.accessibleName() == name
            or (isinstance(widget, QAbstractButton) and _label(widget.text()) == _label(name))
        ]
        assert len(found) == 1, f"{len(found)} widgets called {name!r}"
        return found[0]

    def _focused(self):
        popup = QApplication.activePopupWidget()
        return (popup.focusWidget() or popup) if popup else self.front.focusWidget() or self.front

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focused(), combination.key(), combination.keyboardModifiers())
            self.keys += 1
            settle()

    def type(self, text):
        for letter in str(text):
            if letter.isascii():
                QTest.keyClicks(self._focused(), letter)
            else:
                event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
                QApplication.sendEvent(self._focused(), event)
            self.keys += 1
        settle()

    def answer(self, *texts):
        """Type each and press Enter, wherever the keyboard is."""
        for text in texts:
            before = self.keys
            self.type(text)
            self.press("Return")
            self.keys = before + 1

    def fill(self, name, text):
        """Replace a field's text, and press Enter."""
        self.find(name).setFocus()
        self.press("Ctrl+A", "Backspace")
        self.answer(text)

    def click(self, name):
        button = self.find(name, QAbstractButton)
        assert button.isEnabled(), f"{name!r} is disabled"
        QTest.mouseClick(button, LEFT, pos=QPoint(10, button.height() // 2))
        settle()

    def choose(self, name, option):
        self._pick(self.find(name, QComboBox), option)

    def _pick(self, box, option):
        options = [box.itemText(index) for index in range(box.count())]
        assert option in options, options
        if not box.view().isVisible():
            QTest.mouseClick(box, LEFT)
            settle()
        self.press("Home", *["Down"] * options.index(option), "Return")

    def turn_to(self, title):
        """Click a tab, or a page's tab."""
        for bar in self.visible(QTabBar):
            for index in range(bar.count()):
                if bar.tabText(index).replace("&&", "&") == title and bar.isTabVisible(index):
                    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
                    settle()
                    return
        raise AssertionError(f"No tab called {title!r}")

    def every_page(self, pages=None, path=()):
        """Turn to each tab and each page within it, yielding the titles that lead there."""
        settle()
        pages = pages or self.window.tabs
        for page in pages.offered:
            widget = pages.open(page)
            settle()
            inner = [widget, *widget.findChildren(Pages)]
            inner = [each for each in inner if isinstance(each, Pages) and each.isVisible()]
            if inner:
                yield from self.every_page(inner[0], (*path, page.title))
            else:
                yield (*path, page.title)

    def command(self, text):
        """Trigger a menu command."""
        found = [action for _, action in self.window.commands if action.text() == text]
        assert len(found) == 1, f"{len(found)} commands called {text!r}"
        found[0].trigger()
        settle()

    def table(self, name):
        return TableDriver(self, self.find(name, Table))

    def figure(self, caption):
        return self.find(caption, Figure).answer

    @property
    def prompt(self):
        """The title of what the prompt bar asks, or None."""
        prompt = self.window.prompt_bar.prompt
        return prompt and prompt.title.text()

    @property
    def problem(self):
        """The refusal in view, under a field or in the prompt bar."""
        labels = [*self.visible(Bubble), self.window.prompt_bar.problem]
        return " ".join(label.text() for label in labels if label.isVisible())

    def journal(self, count=1):
        return " ".join(entry.text for entry in self.campaign.journal.last(count))

    def text(self):
        """Everything that can be read in the front window."""
        parts = [widget.text() for widget in self.visible(QLabel) + self.visible(QAbstractButton)]
        parts += [box.currentText() for box in self.visible(QComboBox)]
        parts += [f"{f.caption} {f.answer} {f.detail}" for f in self.visible(Figure)]
        parts += [line.text for story in self.visible(StoryView) for line in story.lines]
        for bar in self.visible(QTabBar):
            parts += [bar.tabText(i) for i in range(bar.count()) if bar.isTabVisible(i)]
        for table in self.visible(Table):
            shown = TableDriver(self, table)
            parts += [*shown.titles, *(" ".join(row) for row in shown.rows)]
        return "\n".join(parts)


class TableDriver:
    """A row is named by its position, or by the text of any of its cells."""

    def __init__(self, driver, view):
        self.driver, self.view = driver, view

    @property
    def _shown(self):
        return [i for i in range(len(self.view.source.columns)) if not self.view.isColumnHidden(i)]

    @property
    def titles(self):
        return [self.view.source.columns[index].title for index in self._shown]

    @property
    def rows(self):
        source = self.view.source
        return [[source.index(r, c).data() for c in self._shown] for r in range(source.rowCount())]

    def _index(self, row, column):
        source = self.view.source
        if isinstance(row, str):
            places = [
                (c, r)
                for r in range(source.rowCount())
                for c, cell in enumerate(source.cells(r))
                if cell.text == row
            ]
            assert places, f"No row {row!r} in {self.rows}"
            row = min(places)[1]
        if isinstance(column, str):
            column = self._shown[self.titles.index(column)]
        return source.index(row, column)

    def cell(self, row, column):
        index = self._index(row, column)
        return self.view.source.cells(index.row())[index.column()]

    def text(self, row, column):
        return self._index(row, column).data()

    def column(self, title):
        cells = (self.cell(row, title) for row in range(self.view.source.rowCount()))
        return [cell.text for cell in cells if not cell.band]

    def pills(self, row, column=0):
        return [pill.text for pill in self.cell(row, column).pills]

    def order(self, row, key, *answers):
        """Click a row, press one of the table's keys, and answer what that asks."""
        self.click(row)
        self.driver.press(key)
        self.driver.answer(*answers)

    def click(self, row, column=0, holding=Qt.KeyboardModifier.NoModifier):
        index = self._index(row, column)
        self.view.scrollTo(index)
        self.view.setFocus()
        QTest.mouseClick(self.view.viewport(), LEFT, holding, self.view.visualRect(index).center())
        settle()

    def fill(self, row, column, text):
        self.click(row, column)
        self.driver.press("Ctrl+A", "Backspace")
        self.driver.answer(text)

    def pick(self, row, column, item):
        """From the cell's context menu."""
        place = self.view.visualRect(self._index(row, column)).center()
        reason, viewport = QContextMenuEvent.Reason.Mouse, self.view.viewport()
        QApplication.sendEvent(
            viewport, QContextMenuEvent(reason, place, viewport.mapToGlobal(place))
        )
        settle()
        menu = QApplication.activePopupWidget()
        [action] = [each for each in menu.actions() if each.text() == item]
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        settle()

    def type_over(self, row, column, text):
        """For a figure that a click would roll."""
        self.pick(row, column, "Type over")
        self.driver.press("Ctrl+A", "Backspace")
        self.driver.answer(text)

    def choose(self, row, column, option):
        self.click(row, column)
        self.driver._pick(self.view.findChild(QComboBox), option)
