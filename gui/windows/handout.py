"""The text or picture that the GM has put on the players' screen."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from engine.fight.public import SeenHandout
from gui import theme
from gui.theme import MARGIN, Tone, set_look
from gui.widgets.containers import stack
from gui.widgets.picture_view import PictureView

_FLAGS = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_SMALLEST_PIXELS = 10
_LINE_HEIGHTS_ACROSS = 28


class _FittedText(QWidget):
    """In type as large as lets all of it be seen."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def _font_for(self, room: QRect) -> QFont:
        font = QFont(["Georgia", "serif"], italic=True)
        pixels = max(_SMALLEST_PIXELS, room.width() // _LINE_HEIGHTS_ACROSS)
        while True:
            font.setPixelSize(pixels)
            needed = QFontMetrics(font).boundingRect(room, _FLAGS, self.text)
            if pixels <= _SMALLEST_PIXELS or room.contains(needed):
                return font
            pixels = pixels * 9 // 10

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.rect().adjusted(2 * MARGIN, 0, -2 * MARGIN, 0)
        with QPainter(self) as painter:
            painter.setFont(self._font_for(room))
            painter.setPen(theme.colour(Tone.PLAIN))
            painter.drawText(room, _FLAGS, self.text)


class HandoutView(QFrame):
    def __init__(self) -> None:
        super().__init__()
        set_look(self, "card")
        self.setAccessibleName("Handout")
        self.picture, self.words = PictureView(), _FittedText()
        self._body = stack(self, self.picture, self.words, margin=MARGIN)

    def show_handout(self, handout: SeenHandout) -> None:
        self.picture.show_picture(handout.picture)
        self.picture.setVisible(handout.picture is not None)
        self.words.setVisible(bool(handout.text))
        if handout.text != self.words.text:
            self.words.text = handout.text
            self.setAccessibleDescription(handout.text)
            self.words.update()
        # A longer text takes more of the picture's room.
        self._body.setStretch(0, 10)
        self._body.setStretch(1, min(20, 2 + len(handout.text) // 100))
