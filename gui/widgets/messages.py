"""A message that waits for an answer."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from gui.theme import Tone
from gui.widgets.containers import Stack
from gui.widgets.dialog import Dialog
from gui.widgets.paragraph import Paragraph


class Message(Dialog):
    """Add its buttons, and `open` it. The primary one has the keyboard."""

    def __init__(self, parent: QWidget, heading: str, *paragraphs: str, aside: str = "") -> None:
        content = Stack(Paragraph(heading, "heading"), *map(Paragraph, paragraphs))
        if aside:
            content.body.addWidget(Paragraph(aside, tone=Tone.MUTED))
        content.body.addStretch(1)
        super().__init__(parent, "Oakheart", content, width=68)
        self.setAccessibleName(heading)
        self.setAccessibleDescription(" ".join(paragraphs))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        for button in self.findChildren(QPushButton):
            if button.isDefault() and not event.spontaneous():
                button.setFocus()


def notice(parent: QWidget, heading: str, *paragraphs: str, aside: str = "") -> Message:
    """A message that leaves nothing to decide."""
    dialog = Message(parent, heading, *paragraphs, aside=aside)
    dialog.add_button("Close", look="primary")
    return dialog
