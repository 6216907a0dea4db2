"""Pictures on their way into a campaign, and out of it again. Safe on any thread."""

from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter, QPainter

from engine.core.errors import Invalid
from engine.state.adventure import Picture
from engine.storage.reading import cause_of

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp")
MAX_FILE_BYTES = 50_000_000
# At four bytes each, within the 256 MB that QImageReader will allocate.
MAX_PIXELS = 52_000_000
_FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp")
_QUALITY = 85


class Frame(Struct, frozen=True):
    """The longest side that is kept, in pixels."""

    side: int
    square: bool = False


PORTRAIT, SCENE = Frame(384, square=True), Frame(1600)


def _buffer(data: bytes) -> QBuffer:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    buffer.open(QBuffer.OpenModeFlag.ReadWrite)
    return buffer


def read_image(path: Path) -> QImage:
    """The right way up. Raises Invalid with the cause."""
    if not path.is_file():
        raise Invalid("There is no such file.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Invalid(cause_of(error)) from error
    if len(data) > MAX_FILE_BYTES:
        raise Invalid(f"It is larger than the limit of {MAX_FILE_BYTES // 10**6} MB for a picture.")
    buffer = _buffer(data)
    reader = QImageReader(buffer)
    if reader.format().data() not in _FORMATS:
        raise Invalid("It is not a picture. Oakheart reads PNG, JPEG, WebP, GIF and BMP.")
    _check_size(reader.size())
    reader.setAutoTransform(True)
    if (image := reader.read()).isNull():
        raise Invalid("The picture is damaged, or needs more than 256 MB of memory.")
    return image


def _check_size(size: QSize) -> None:
    if size.width() * size.height() > MAX_PIXELS:
        raise Invalid(
            f"It is {size.width():,} by {size.height():,} pixels, and a picture can have "
            f"{MAX_PIXELS // 10**6} million at most."
        )


def as_jpeg(image: QImage, frame: Frame) -> bytes:
    """Scaled down and painted anew on white, which leaves all metadata behind."""
    _check_size(image.size())
    if frame.square:
        side = min(image.width(), image.height())
        # In an upright picture the head is near the top.
        image = image.copy((image.width() - side) // 2, (image.height() - side) // 6, side, side)
    if max(image.width(), image.height()) > frame.side:
        size = image.size().scaled(frame.side, frame.side, Qt.AspectRatioMode.KeepAspectRatio)
        smoothly = Qt.TransformationMode.SmoothTransformation
        image = image.scaled(size.expandedTo(QSize(1, 1)), mode=smoothly)
    if image.colorSpace().isValid():
        srgb = QColorSpace(QColorSpace.NamedColorSpace.SRgb)
        image = image.convertedToColorSpace(srgb, QImage.Format.Format_ARGB32)
    plain = QImage(image.size(), QImage.Format.Format_RGB32)
    plain.fill(Qt.GlobalColor.white)
    with QPainter(plain) as painter:
        painter.drawImage(plain.rect(), image)
    buffer = _buffer(b"")
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(_QUALITY)
    if not writer.write(plain):
        raise Invalid(f"The picture could not be stored. {writer.errorString()}")
    return bytes(buffer.data().data())


def fitted_size(picture: Picture, within: QSize) -> QSize:
    """Empty if a file from elsewhere holds something that Oakheart would never have stored."""
    buffer = _buffer(picture.jpeg)
    is_jpeg = picture.jpeg.startswith(b"\xff\xd8\xff")
    size = QImageReader(buffer, b"jpeg").size() if is_jpeg else QSize()
    if size.isEmpty() or max(size.width(), size.height()) > SCENE.side:
        return QSize(0, 0)
    return size.scaled(within, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def decoded(picture: Picture, within: QSize) -> QImage:
    """Fitted to this size. Null if it cannot be read."""
    if (size := fitted_size(picture, within)).isEmpty():
        return QImage()
    buffer = _buffer(picture.jpeg)
    reader = QImageReader(buffer, b"jpeg")
    reader.setScaledSize(size)
    return reader.read()
