"""A list of names that is picked from by typing."""

import re
from typing import TypeVar

from PySide6.QtCore import QDeadlineTimer, QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gui.models.keys import typed_text
from gui.widgets.choices import Choice

T = TypeVar("T")


def _fits(typed: str, label: str) -> bool:
    """`b`, `3` and `b3` all fit Bandit 3."""
    numbered = re.fullmatch(r"(\D*?) ?(\d+)", typed)
    if numbered and label.startswith(numbered[1]) and numbered[2] in label.split():
        return True
    return label.startswith(typed)


class NameChoice(Choice[T]):
    """Typing finds the first name that fits, so list the likeliest first.

    Qt would search on from the current line, and take B for a bandit below when Brann is above.
    The same key again goes on to the next that fits.
    """

    _typed = ""
    _pause = QDeadlineTimer(0)

    def _find(self, event: QKeyEvent, current: int) -> int | None:
        """The line to go to, or None if this key is no part of a name."""
        letter, typing = typed_text(event).casefold(), not self._pause.hasExpired()
        if not (letter.isalnum() or (letter == " " and typing)):
            self._typed, self._pause = "", QDeadlineTimer(0)
            return None
        labels = [self.itemText(index).casefold() for index in range(self.count())]
        longer = self._typed + letter
        goes_on = typing and any(_fits(longer, label) for label in labels)
        again = letter == self._typed and not goes_on
        self._typed = longer if goes_on or (typing and not again) else letter
        self._pause = QDeadlineTimer(QApplication.keyboardInputInterval())
        fitting = [index for index, label in enumerate(labels) if _fits(self._typed, label)]
        later = [index for index in fitting if again and index > current]
        return next(iter(later + fitting), current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self._find(event, self.currentIndex())
        if index is None:
            super().keyPressEvent(event)
        elif index != self.currentIndex():
            self.setCurrentIndex(index)
            self.activated.emit(index)

    def showPopup(self) -> None:
        super().showPopup()
        self.view().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress:
            index = self._find(event, self.view().currentIndex().row())
            if index is not None:
                self.view().setCurrentIndex(self.model().index(index, 0))
                return True
        return False
