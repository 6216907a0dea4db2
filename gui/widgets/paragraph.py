"""Wrapped text that may hold a word longer than its line, such as a path."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from gui.theme import Tone
from gui.widgets.labels import Label

_AT_WORDS, _ANYWHERE = Qt.TextFlag.TextWordWrap, Qt.TextFlag.TextWrapAnywhere


class Paragraph(Label):
    """A label breaks lines only between words, and cuts off a word that is too long."""

    def __init__(self, text: str = "", look: str = "", tone: Tone = Tone.PLAIN) -> None:
        super().__init__(text, look, tone, wrap=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def _bounds(self, width: int, breaks: Qt.TextFlag) -> QRect:
        return self.fontMetrics().boundingRect(0, 0, width, 0, breaks, self.text())

    def _overflows(self, width: int) -> bool:
        return self._bounds(width, _AT_WORDS).width() > width

    def heightForWidth(self, width: int) -> int:
        if self._overflows(width):
            return self._bounds(width, _ANYWHERE).height()
        return super().heightForWidth(width)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._overflows(self.width()):
            with QPainter(self) as painter:
                painter.drawText(self.rect(), _ANYWHERE, self.text())
        else:
            super().paintEvent(event)
