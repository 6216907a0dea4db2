"""Buttons."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton

from gui.theme import set_look
from gui.widgets.labels import plain_tip, without_mnemonic


class Button(QPushButton):
    """`look` is primary (one to a screen) or quiet. Enter presses it, as Space does."""

    def __init__(
        self, text: str, pressed: Callable[[], object], look: str = "", *, tip: str = ""
    ) -> None:
        super().__init__(without_mnemonic(text))
        self.setAutoDefault(False)
        self.clicked.connect(lambda: pressed())
        if look:
            set_look(self, look)
        if tip:
            self.setToolTip(plain_tip(tip))

    def show_text(self, text: str) -> None:
        self.setText(without_mnemonic(text))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)
