"""The frame of every dialog."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QWidget

from engine.errors import Invalid
from gui.theme import GAP, MARGIN, Tone, letters
from gui.widgets.buttons import Button
from gui.widgets.containers import Scroll, stack
from gui.widgets.flow import Flow
from gui.widgets.focus import move_focus
from gui.widgets.labels import Label

_SCREEN_MARGIN = 5 * MARGIN


class Dialog(QDialog):
    """Content that scrolls, over a row of buttons. Show it with `open` or `show`, never `exec`.

    `width` is in letters. The height is the content's, or `lines` of text, within the screen.
    """

    def __init__(
        self, parent: QWidget, title: str, content: QWidget, *, width: float = 60, lines: int = 0
    ) -> None:
        super().__init__(parent)
        self.content, self._width, self._lines = content, width, lines
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = Label(tone=Tone.BAD, wrap=True)
        self.problem.hide()
        self._buttons = Flow().push_right()
        body = stack(self, Scroll(content), self.problem, self._buttons, margin=MARGIN)
        body.setStretch(0, 1)

    def add_button(
        self, text: str, act: Callable[[], object] | None = None, *, primary: bool = False
    ) -> Button:
        """A button that acts and closes, or only closes. If `act` raises Invalid, it stays."""

        def pressed() -> None:
            if act is None:
                self.reject()
                return
            try:
                act()
            except Invalid as error:
                self.refuse(str(error))
            else:
                self.accept()

        button = Button(text, pressed, "primary" if primary else "")
        self._buttons.add(button)
        button.setDefault(primary)
        return button

    def refuse(self, problem: str) -> None:
        """Show the cause above the buttons, in room of its own."""
        before = 0 if self.problem.isHidden() else self.problem.height() + GAP
        self.problem.show_text(problem)
        needed = self.problem.heightForWidth(self.width() - 2 * MARGIN) + GAP
        tallest = self.screen().availableGeometry().height() - _SCREEN_MARGIN
        self.resize(self.width(), max(self.height(), min(tallest, self.height() + needed - before)))
        self.problem.show()

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_focus(self, forwards=next)

    def setVisible(self, visible: bool) -> None:
        if visible and not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.ensurePolished()
            self.resize(self._wanted_size())
        super().setVisible(visible)

    def _wanted_size(self) -> QSize:
        screen = self.screen().availableGeometry()
        inner = min(letters(self, self._width), screen.width() - 6 * MARGIN)
        content = self.content
        height = self._lines * self.fontMetrics().height() or (
            content.heightForWidth(inner)
            if content.hasHeightForWidth()
            else content.sizeHint().height()
        )
        height += self._buttons.heightForWidth(inner) + 4 * MARGIN
        return QSize(inner + 2 * MARGIN, min(height, screen.height() - _SCREEN_MARGIN))
