"""One-line editors for text, numbers, money, dice and lengths."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit

from engine.actions.characters import tidy_name
from engine.dice import parse_dice
from engine.errors import Invalid
from engine.money import format_money, parse_money
from engine.phrases import parse_whole
from engine.referee import MAX_MODIFIER
from gui.theme import Tone, colour, letters, set_look
from gui.widgets.editor import Editor, is_window_shortcut
from gui.widgets.labels import plain_tip
from gui.widgets.problem import hide_problem, show_problem

T = TypeVar("T")
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
# Long enough that the `-` on the way to `-5` is not scolded.
_PROBLEM_DELAY_MS = 700


class Field(QLineEdit, Editor[T]):
    """Text that `parse` turns into a value. While it is refused, the old value stands."""

    def __init__(
        self,
        value: T,
        parse: Callable[[str], T],
        write: Callable[[T], str] = str,
        *,
        width: float = 12,
        placeholder: str = "",
    ) -> None:
        super().__init__()
        self._parse, self._write, self._width = parse, write, width
        self._handing_over = False
        self.problem = ""
        self.value = value
        self._start_run()
        self.setText(write(value))
        self.setPlaceholderText(placeholder)
        self.textEdited.connect(self.take_text)

    def require(self) -> T:
        """The value, for a command to use. Raises Invalid if the text is refused."""
        if self.problem:
            self.setFocus()
            self._show_problem()
            raise Invalid(self.problem)
        return self.value

    def refuse(self, problem: str) -> None:
        self.problem = problem
        self._show_problem()

    def show_value(self, value: T) -> None:
        if value != self.value:
            self.value = value
            if not self._handing_over:
                self.reset()

    def start_with(self, value: T) -> None:
        """Show a value, whatever has been typed."""
        self.value = value
        self.reset()

    def reset(self) -> None:
        self._clear_problem()
        self._start_run()
        # From here on Ctrl+Z is the campaign's again.
        self.setModified(False)
        if (text := self._write(self.value)) != self.text():
            self.setText(text)
            if not self.hasFocus():
                self.setCursorPosition(0)

    def take_text(self) -> None:
        self._clear_problem()
        try:
            self._hand_over(self._parse(self.text()))
        except Invalid as error:
            self._restore()
            self.problem = str(error)
            QTimer.singleShot(_PROBLEM_DELAY_MS, self, self._show_problem)

    def _restore(self) -> None:
        if self.value != self._value_before_run:
            self._hand_over(self._value_before_run)

    def _hand_over(self, value: T) -> None:
        previous, self.value, self._handing_over = self.value, value, True
        try:
            if self.on_edit:
                self.on_edit(value)
        except Invalid:
            self.value = previous
            raise
        finally:
            self._handing_over = False

    def _start_run(self) -> None:
        self.run, self._value_before_run = object(), self.value

    def _show_problem(self) -> None:
        if self.problem:
            set_look(self, "refused")
            self.setAccessibleDescription(self.problem)
            if self.hasFocus():
                show_problem(self, self.problem)

    def _clear_problem(self) -> None:
        if self.problem:
            self.problem = ""
            set_look(self, "")
            self.setAccessibleDescription("")
            hide_problem(self)

    def sizeHint(self) -> QSize:
        return QSize(letters(self, self._width) + 16, super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if is_window_shortcut(event, own_undo=not self.is_bound and self.isModified()):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.problem:
            self._show_problem()
            return
        if event.key() in ENTER_KEYS:
            self.reset()
        elif event.key() == Qt.Key.Key_Escape:
            self.abandon()
        super().keyPressEvent(event)

    def abandon(self) -> None:
        """Go back to the value from before this run of typing."""
        try:
            self._restore()
        except Invalid as error:
            self.refuse(str(error))
        else:
            self.reset()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._show_problem()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.problem:
            self._show_problem()
            hide_problem(self)
        elif event.reason() not in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        ):
            self.reset()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.problem:
            hide_problem(self)


class _SteppedField(Field[T]):
    """A whole number that the arrow keys, or the arrows drawn under the mouse, move by one."""

    def __init__(
        self,
        value: T,
        parse: Callable[[str], T],
        write: Callable[[T], str],
        limits: tuple[int, int],
        width: float,
    ) -> None:
        super().__init__(value, parse, write, width=width)
        self.limits = limits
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
        if event.position().x() > self.width() - letters(self, 2):
            self.step(1 if event.position().y() < self.height() / 2 else -1)
        else:
            super().mousePressEvent(event)
            if not self.hasSelectedText():
                self.selectAll()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self.underMouse() and self.isEnabled()):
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


def or_blank(parse: Callable[[str], T]) -> Callable[[str], T | None]:
    return lambda text: parse(text) if text.strip() else None


def blank_or(write: Callable[[T], str]) -> Callable[[T | None], str]:
    return lambda value: "" if value is None else write(value)


def text_field(value: str = "", *, width: float = 16, placeholder: str = "") -> Field[str]:
    return Field(value, str.strip, width=width, placeholder=placeholder)


def name_field(value: str = "", *, width: float = 16) -> Field[str]:
    return Field(value, tidy_name, width=width)


def search_field(name: str, changed: Callable[[], object]) -> Field[str]:
    field = text_field(placeholder=name).when_edited(lambda _: changed())
    field.setAccessibleName(name)
    # The button's icon is slow to load, so it waits for the first letter.
    field.textEdited.connect(lambda _: field.setClearButtonEnabled(True))
    return field


def money_field(copper: int = 0, *, width: float = 14) -> Field[int]:
    field = Field(copper, lambda text: parse_money(text.strip() or "0"), format_money, width=width)
    field.setToolTip(plain_tip("Such as 2gp 5sp, 2.5 gp or 250 cp."))
    return field


def tidy_dice(text: str) -> str:
    return str(parse_dice(text))


def dice_field(notation: str = "1d6") -> Field[str]:
    return Field(notation, tidy_dice, width=7)
