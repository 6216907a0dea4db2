"""Text on screen. It is always plain, so that a user's `<b>` stays `<b>`."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip

from gui.models.plain_text import plain_tip
from gui.theme import TONE_ROLES, Tone, set_look


class Label(QLabel):
    """`look` is one of caption, strong, heading, answer and title."""

    def __init__(
        self, text: str = "", look: str = "", tone: Tone = Tone.PLAIN, *, wrap: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        if wrap:
            self.setWordWrap(True)
            # A long word must not widen the window.
            self.setMinimumWidth(1)
        if look:
            set_look(self, look)
        self.show_text(text, tone)

    def show_text(self, text: str, tone: Tone | None = None) -> None:
        self.setText(text)
        if tone is not None and self.foregroundRole() is not TONE_ROLES[tone]:
            self.setForegroundRole(TONE_ROLES[tone])


class Line(Label):
    """One line that ends in an ellipsis if it is too long, and then has a tooltip."""

    def __init__(self, text: str = "", look: str = "", tone: Tone = Tone.PLAIN) -> None:
        super().__init__(text, look, tone)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_text(self, text: str, tone: Tone | None = None) -> None:
        super().show_text(" ".join(text[:2000].splitlines()), tone)

    def _start(self) -> str:
        """More than a screen is wide. Measuring the rest would only cost time."""
        return self.text()[:400]

    def sizeHint(self) -> QSize:
        return self.fontMetrics().size(0, self._start())

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        text = metrics.elidedText(self._start(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), "" if text == "…" else text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.sizeHint().width() > self.width():
            QToolTip.showText(event.globalPos(), plain_tip(self.text()), self)
            return True
        return super().event(event)


def caption(text: str) -> Label:
    return Label(text, "caption", Tone.MUTED)


def note(text: str = "") -> Label:
    """A muted paragraph: a hint, or what an empty place is for."""
    return Label(text, tone=Tone.MUTED, wrap=True)
