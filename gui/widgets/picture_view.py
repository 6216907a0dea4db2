"""A stored picture, as large as its room allows."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.state.adventure import Picture
from gui.models.images import decoded
from gui.theme import letters


class PictureView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self._fitted: tuple[QSize, QImage] | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_picture(self, picture: Picture | None) -> None:
        if picture != self.picture:
            self.picture, self._fitted = picture, None
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(letters(self, 24), letters(self, 27))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture is None:
            return
        ratio = self.devicePixelRatioF()
        room = self.size() * ratio
        if self._fitted is None or self._fitted[0] != room:
            self._fitted = room, decoded(self.picture, room)
            self._fitted[1].setDevicePixelRatio(ratio)
        spare = (room - self._fitted[1].size()) / (2 * ratio)
        with QPainter(self) as painter:
            painter.drawImage(spare.width(), spare.height(), self._fitted[1])
