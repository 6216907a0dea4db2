"""The editor for notes."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPlainTextEdit

from engine.core.errors import Invalid
from engine.state.record import MAX_TEXT
from gui.models.editor import Editor, is_window_shortcut
from gui.theme import letters
from gui.widgets.problem import hide_problem, show_problem


class LongText(QPlainTextEdit, Editor[str]):
    def __init__(self, name: str, placeholder: str = "", *, lines: int = 4) -> None:
        super().__init__()
        self.value, self.run, self._lines = "", object(), lines
        self._showing = False
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.textChanged.connect(self._edited)

    def show_value(self, value: str) -> None:
        if value != self.value:
            self.value, self.run, self._showing = value, object(), True
            self.setPlainText(value)
            self._showing = False

    def reset(self) -> None:
        self.run = object()

    def _edited(self) -> None:
        if self._showing:
            return
        self.value = self.toPlainText()
        hide_problem(self)
        try:
            if len(self.value) > MAX_TEXT:
                raise Invalid(f"Not saved: a note can be {MAX_TEXT:,} characters at most.")
            if self.on_edit:
                self.on_edit(self.value)
        except Invalid as error:
            show_problem(self, str(error))

    def sizeHint(self) -> QSize:
        return QSize(letters(self, 30), self.fontMetrics().lineSpacing() * self._lines + 16)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if is_window_shortcut(event):
            event.ignore()
            return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        hide_problem(self)
        self.reset()
