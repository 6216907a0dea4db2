"""Faces, and the rounded grounds of pills and boxes. Each is drawn once and then copied."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.state.adventure import Picture
from gui import theme
from gui.models.faces import Face


def _blank(width: int, height: int, ratio: float) -> QPixmap:
    picture = QPixmap(round(width * ratio), round(height * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    return picture


@lru_cache(maxsize=512)
def rounded(
    width: int, height: int, radius: float, fill: str, edge: str, line: int, ratio: float
) -> QPixmap:
    picture = _blank(width, height, ratio)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.paint(edge), line))
        painter.setBrush(theme.paint(fill))
        painter.drawRoundedRect(
            QRectF(line / 2, line / 2, width - line, height - line), radius, radius
        )
    return picture


@lru_cache(maxsize=64)
def tint(colour: str, ground: str, share: float) -> str:
    """The ground with this share of the colour mixed in."""
    top, under = QColor(colour), QColor(ground)
    pairs = (top.red(), under.red()), (top.green(), under.green()), (top.blue(), under.blue())
    return "#" + "".join(f"{round(a * share + b * (1 - share)):02x}" for a, b in pairs)


@lru_cache(maxsize=256)
def _face(initial: str, fill: str, ink: str, size: int, ratio: float) -> QPixmap:
    picture = rounded(size, size, size / 2, fill, fill, 1, ratio).copy()
    font = QFont()
    font.setPixelSize(max(1, round(size * 0.54)))
    font.setWeight(QFont.Weight.Bold)
    with QPainter(picture) as painter:
        painter.setFont(font)
        painter.setPen(theme.paint(ink))
        painter.drawText(QRectF(0, 0, size, size), Qt.AlignmentFlag.AlignCenter, initial)
    return picture


@lru_cache(maxsize=256)
def _portrait(portrait: Picture, size: int, ratio: float) -> QPixmap | None:
    from gui.models.images import decoded

    picture = rounded(size, size, size / 2, "white", "white", 1, ratio).copy()
    if (image := decoded(portrait, picture.size())).isNull():
        return None
    with QPainter(picture) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.drawImage(QRectF(0, 0, size, size), image)
    return picture


def face_picture(face: Face, size: int, ratio: float) -> QPixmap:
    if face.portrait and (picture := _portrait(face.portrait, size, ratio)):
        return picture
    colours = theme.colours()
    return _face(face.initial, colours.series[face.series], colours.on_accent, size, ratio)


class FaceIcon(QWidget):
    """A face on its own, `lines` lines of text high."""

    def __init__(self, lines: float = 1.8) -> None:
        super().__init__()
        self._face: Face | None = None
        self._lines = lines
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_face(self, face: Face | None) -> None:
        if face != self._face:
            self._face = face
            self.update()

    def sizeHint(self) -> QSize:
        size = round(self.fontMetrics().height() * self._lines)
        return QSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._face:
            with QPainter(self) as painter:
                picture = face_picture(self._face, self.height(), self.devicePixelRatioF())
                painter.drawPixmap(0, 0, picture)
