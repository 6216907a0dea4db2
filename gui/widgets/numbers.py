"""Editors for whole numbers."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from engine.core.phrases import parse_whole
from engine.core.referee import MAX_MODIFIER
from gui.theme import Tone, colour, letters
from gui.widgets.fields import Field, blank_or, or_blank

T = TypeVar("T")


class _SteppedField(Field[T]):
    """A whole number that the arrow keys, or the arrows drawn under the mouse, move by one."""

    takes_letters = False
    has_arrows = True

    def __init__(
        self,
        value: T,
        parse: Callable[[str], T],
        write: Callable[[T], str],
        limits: tuple[int, int],
        width: float,
    ) -> None:
        super().__init__(value, parse, write, width=width)
        self.limits, self._entered = limits, False
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def step(self, by: int) -> None:
        low, high = self.limits
        prefilled = self.placeholderText()
        start = int(prefilled) if prefilled.lstrip("+-").isdecimal() else 0
        number = self.value if isinstance(self.value, int) else start
        self.setText(self._write(self._parse(str(max(low, min(high, number + by))))))
        self.take_text()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.step(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # The click that enters the field only selects, so it can never change a value by mistake.
        on_arrows = self.has_arrows and event.position().x() > self.width() - letters(self, 2)
        if self._entered and on_arrows:
            self.step(1 if event.position().y() < self.height() / 2 else -1)
        self._entered = True
        self.selectAll()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._entered = event.reason() is not Qt.FocusReason.MouseFocusReason

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self.has_arrows and self.underMouse() and self.hasFocus()):
            return
        size = letters(self, 0.5)
        x, y = self.width() - letters(self, 1.2), self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(Tone.MUTED))
            for way in (-1, 1):
                base, tip = y + way * size * 0.5, y + way * size * 1.7
                painter.drawPolygon(
                    [QPointF(x - size, base), QPointF(x + size, base), QPointF(x, tip)]
                )


class NumberField(_SteppedField[int]):
    def __init__(self, value: int, low: int, high: int, *, width: float = 5) -> None:
        super().__init__(
            value, lambda text: parse_whole(text, *self.limits), str, (low, high), width
        )


class BlankableNumberField(_SteppedField[int | None]):
    """Blank is None. A placeholder can show the prefilled value that blank stands for."""

    def __init__(self, low: int, high: int, *, width: float = 5) -> None:
        parse = or_blank(partial(parse_whole, low=low, high=high))
        super().__init__(None, parse, blank_or(str), (low, high), width)


class ModifierField(_SteppedField[int]):
    """A signed bonus. Blank is 0."""

    def __init__(self, value: int = 0) -> None:
        limits = (-MAX_MODIFIER, MAX_MODIFIER)
        super().__init__(
            value,
            lambda text: parse_whole(text.strip() or "0", *limits),
            lambda bonus: f"{bonus:+}" if bonus else "",
            limits,
            5,
        )
        self.setPlaceholderText("+0")
