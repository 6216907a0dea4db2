"""Random keys, clicks, undos and deletions, sent to whatever is in view."""

from random import Random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
)

from gui.widgets.table import Table
from gui.widgets.working import Figure
from tests.gui.driver import settle

KEYS = [
    *["Return", "Tab", "Down"] * 4, "Shift+Tab", "Up", "Left", "Right", "Space", "Escape", "Delete",
    "Backspace", "Home", "End", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+A", "Ctrl+Return", "F5", "F6",
    "1", "2", "3", "T", "D", "H", "F", "G", "R", "W",
]  # fmt: skip
TEXTS = [
    *map(str, range(21)), "", "-5", "60", "100", "999", "99999999999", "3 4", "2d6+1", "d%",
    "2gp 5sp",
    "5'6\"", "4 bandits", "wolf", "Sword +3", "Singing 14", "Mountaineering", "thief", "bard",
    "prone 2", "<b>&", "=1+1", "Zoë", "李", " ", "hurt odo 4", "tamsin open locks", "rest 3",
]  # fmt: skip
TARGETS = (QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit, QTabBar, Table, Figure)
# These end the run, or restyle every window that the test run has made.
AVOIDED = ("Quit", " text", "text size", "theme")


class Monkey:
    def __init__(self, app, seed):
        self.app, self.random = app, Random(seed)
        self.log = []

    def run(self, steps):
        moves = [self.click] * 9 + [self.press] * 5 + [self.answer] * 5 + [self.command]
        for _ in range(steps):
            self.watch_models()
            self.random.choice(moves)()
            settle()
            self._stay_indoors()
            if self.app.front is not self.app.window and self.random.random() < 0.08:
                self.app.front.close()
            settle()
            focused = self.app.front.focusWidget()
            assert not focused or focused.isVisible(), f"The keyboard is on a hidden {focused}"

    def _press(self, *keys):
        for key in keys:
            self._stay_indoors()
            self.app.press(key)

    def _stay_indoors(self):
        """These dialogs could be talked into writing anywhere, or into printing."""
        if isinstance(dialog := QApplication.activeModalWidget(), QFileDialog | QPrintDialog):
            dialog.reject()
            settle()

    def watch_models(self):
        for table in self.app.visible(Table):
            if not table.source.findChild(QAbstractItemModelTester):
                warn = QAbstractItemModelTester.FailureReportingMode.Warning
                QAbstractItemModelTester(table.source, warn, table.source)

    def allowed(self, text):
        return not any(word.casefold() in text.casefold() for word in AVOIDED)

    def click(self):
        if popup := QApplication.activePopupWidget():
            if isinstance(popup, QMenu) and not all(
                self.allowed(a.text()) for a in popup.actions()
            ):
                popup.close()
            else:
                self._press(*["Down"] * self.random.randrange(4), "Return")
            return
        targets = [
            widget
            for widget in self.app.visible()
            if isinstance(widget, TARGETS)
            and widget.isEnabled()
            and (not isinstance(widget, QAbstractButton) or self.allowed(widget.text()))
        ]
        if not targets:
            return
        weights = [4 if isinstance(widget, Table | QTabBar) else 1 for widget in targets]
        widget = self.random.choices(targets, weights)[0]
        self.log.append(f"click {type(widget).__name__} {widget.accessibleName()}")
        area = widget.rect()
        if isinstance(widget, QTabBar):
            area = widget.tabRect(self.random.randrange(widget.count()))
        elif isinstance(widget, Table):
            rows = widget.source.rowCount() * widget.verticalHeader().defaultSectionSize()
            widget, area = widget.viewport(), widget.viewport().rect()
            area.setHeight(min(area.height(), rows + 5))
        x, y = (self.random.randrange(max(1, side)) for side in area.size().toTuple())
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=area.topLeft() + QPoint(x, y))

    def press(self):
        key = self.random.choice(KEYS)
        self.log.append(f"press {key}")
        self._press(key)

    def answer(self):
        text = self.random.choice(TEXTS)
        self.log.append(f"type {text!r}")
        if self.random.random() < 0.7:
            self._press("Ctrl+A")
        self.app.type(text)
        if self.random.random() < 0.7:
            self._press("Return")

    def command(self):
        if QApplication.activeModalWidget() or QApplication.activePopupWidget():
            self._press("Escape")
            return
        commands = [action for _, action in self.app.window.commands if self.allowed(action.text())]
        action = self.random.choice(commands)
        self.log.append(f"command {action.text()}")
        action.trigger()
