"""A stored picture, as large as its room allows."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.state.adventure import Picture
from gui.models.images import decoded, fitted_size


class PictureView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self._fitted: tuple[QSize, QImage] | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_picture(self, picture: Picture | None) -> None:
        if picture != self.picture:
            self.picture, self._fitted = picture, None
            self.updateGeometry()
            self.update()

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


class Thumbnail(PictureView):
    """Only as high as its picture needs, and never higher than a wide screen of its width."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        room = QSize(width, width * 9 // 16)
        return fitted_size(self.picture, room).height() if self.picture else 0
