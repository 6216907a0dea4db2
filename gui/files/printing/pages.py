"""Laying documents out in pages, and drawing those on a screen, a printer or a PDF."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from msgspec import Struct
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontDatabase,
    QPagedPaintDevice,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QPen,
    QTextDocument,
)

from engine.core.errors import Invalid
from gui.files.printing.breaks import clear_breaks, place_breaks
from gui.files.printing.markup import STYLE, TEXT_PX

_PX_A_POINT = 2
_MARGIN = 72
_FOOTER = 28
_FOOTER_PX = 15
_RULED_STEP = 40
# What spills a little is set smaller, from 9 points down to 7.6, to stay on one page.
_SCALES = (1, 0.92, 0.85)


class Document(Struct, frozen=True):
    """Something that starts on a new page. `ruled` fills what is left with lines to write on."""

    footer: str
    html: str
    ruled: bool = False


# A document that is not made until it is wanted.
Draft = Callable[[], Document]


def _font(px: int) -> QFont:
    font = QFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).family())
    font.setPixelSize(px)
    # Hinted widths suit one resolution only.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A search of the PDF for "cliff" would miss the ligature.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


class Page(Struct, frozen=True):
    document: Document
    text: QTextDocument
    paper: QSizeF
    index: int

    def paint(self, painter: QPainter, width: float) -> None:
        """Draw it this wide, from the painter's origin."""
        body, layout = self.text.pageSize(), self.text.documentLayout()
        scale, top = width / self.paper.width(), self.index * body.height()
        painter.save()
        painter.scale(scale, scale)
        painter.translate(_MARGIN, _MARGIN)
        self._paint_footer(painter)
        painter.translate(0, -top)
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, Qt.GlobalColor.black)
        area = QRectF(QPointF(0, top), body)
        painter.setClipRect(area.adjusted(-2, -2, 2, 0))
        # Or a line that only touches this page would be in the PDF's text twice.
        context.clip = area.adjusted(0, 1, 0, -1)
        layout.draw(painter, context)
        if self.document.ruled and self.index == self.text.pageCount() - 1:
            painter.setPen(QPen(QColor("#bbb"), 1))
            end = layout.blockBoundingRect(self.text.lastBlock()).bottom()
            for y in range(round(end) + _RULED_STEP, round(top + body.height()), _RULED_STEP):
                painter.drawLine(QPointF(0, y), QPointF(body.width(), y))
        painter.restore()

    def _paint_footer(self, painter: QPainter) -> None:
        body = self.text.pageSize()
        area = QRectF(0, body.height(), body.width(), _FOOTER)
        painter.setFont(_font(_FOOTER_PX))
        painter.setPen(QColor("#333"))
        room = round(body.width() * 0.85)
        footer = painter.fontMetrics().elidedText(
            self.document.footer, Qt.TextElideMode.ElideMiddle, room
        )
        bottom = Qt.AlignmentFlag.AlignBottom
        painter.drawText(area, bottom, footer)
        number = f"Page {self.index + 1} of {self.text.pageCount()}"
        painter.drawText(area, bottom | Qt.AlignmentFlag.AlignRight, number)


def paginate(documents: Iterable[Document], paper: QSizeF) -> Iterator[Page]:
    """`paper` is in points. A document is laid out only when its first page is wanted."""
    for document in documents:
        text = QTextDocument()
        text.setUndoRedoEnabled(False)
        text.setUseDesignMetrics(True)
        text.setDefaultFont(_font(TEXT_PX))
        text.setDefaultStyleSheet(STYLE)
        text.setDocumentMargin(0)
        text.setHtml(document.html)
        for tries, scale in enumerate((*_SCALES, 1)):
            size = paper * (_PX_A_POINT / scale)
            clear_breaks(text)
            text.setPageSize(size - QSizeF(2 * _MARGIN, 2 * _MARGIN + _FOOTER))
            if text.pageCount() != 2 or tries == len(_SCALES):
                place_breaks(text)
            if text.pageCount() != 2:
                break
        yield from (Page(document, text, size, index) for index in range(text.pageCount()))


def print_on(device: QPagedPaintDevice, documents: Iterable[Document]) -> None:
    """On the device's own paper, and only the pages of its range if it has one."""
    layout, wanted = device.pageLayout(), device.pageRanges()
    numbered = enumerate(paginate(documents, layout.fullRectPoints().size().toSizeF()), 1)
    pages = (page for number, page in numbered if wanted.isEmpty() or wanted.contains(number))
    if (first := next(pages, None)) is None:
        raise Invalid("There are no such pages.")
    painter = QPainter()
    if not painter.begin(device):
        raise Invalid("The printer did not take the job. Check that it is on, or save a PDF.")
    try:
        for place, page in enumerate(chain([first], pages)):
            if place and not device.newPage():
                raise Invalid(f"Printing stopped after page {place}.")
            page.paint(painter, layout.fullRectPixels(device.logicalDpiX()).width())
    finally:
        painter.end()


def as_pdf(documents: Iterable[Document], paper: QPageSize, title: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Oakheart")
    writer.setPageSize(paper)
    writer.setPageMargins(QMarginsF())
    print_on(writer, documents)
    return bytes(buffer.data().data())
