"""Drawing a table's cells."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen

from gui import theme
from gui.models.rows import CENTRE, LEFT, RIGHT, Cell, Column, Gauge
from gui.theme import Tone

PADDING = 6
_SMALLEST_POINTS = 8.5
_MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_FLAGS = {align: int(_MIDDLE | align) for align in (LEFT, CENTRE, RIGHT)}
_ELIDE = Qt.TextElideMode.ElideRight


class CellPainter:
    """Holds the fonts of one table, since making them costs more than drawing a cell."""

    def __init__(self, font: QFont, lines: int) -> None:
        bold, small = QFont(font), QFont(font)
        bold.setWeight(QFont.Weight.DemiBold)
        small.setPointSizeF(font.pointSizeF() * 0.9)
        self._normal, self._bold, self._small = ((f, QFontMetrics(f)) for f in (font, bold, small))
        self._lines = lines
        self._line = self._normal[1].height()
        self.row_height = self._line * lines + 10

    def width_for(self, column: Column[Any]) -> int:
        text = round(self._normal[1].horizontalAdvance("0") * column.width)
        return max(text, self._small[1].horizontalAdvance(column.title) + 1) + 2 * PADDING

    @cached_property
    def smaller(self) -> "CellPainter | None":
        """The same in the next size of type, while that is still easy to read."""
        font = QFont(self._normal[0])
        font.setPointSizeF(round(font.pointSizeF() * 0.93 * 2) / 2)
        return CellPainter(font, self._lines) if font.pointSizeF() >= _SMALLEST_POINTS else None

    def paint_title(self, painter: QPainter, rect: QRect, column: Column[Any]) -> None:
        painter.fillRect(
            rect.x(), rect.bottom(), rect.width(), 1, theme.paint(theme.colours().line)
        )
        inner = rect.adjusted(PADDING, 0, -PADDING, 0)
        self._text(painter, inner, column.title, self._small, Tone.MUTED, column.align)

    def is_cut(self, cell: Cell, width: int) -> bool:
        advance = self._bold[1].horizontalAdvance
        return max(advance(f"{cell.text}{cell.aside}"), advance(cell.detail)) > width - 2 * PADDING

    def paint(self, painter: QPainter, rect: QRect, column: Column[Any], cell: Cell) -> None:
        inner = rect.adjusted(PADDING, 3, -PADDING, -4)
        tone, align = cell.tone, column.align
        if cell.checked is not None:
            self._tick(painter, inner, cell)
            inner.setLeft(inner.left() + self._line + 2)
        elif column.editor and not cell.locked:
            painter.setPen(theme.paint(theme.colours().line))
            painter.setBrush(theme.paint(theme.colours().field))
            painter.drawRoundedRect(QRectF(rect).adjusted(1.5, 2.5, -1.5, -3.5), 4, 4)
        elif column.click and not cell.locked and tone is Tone.PLAIN:
            tone = Tone.ACCENT
        lower = QRect(inner)
        if self._lines > 1 and (cell.detail or cell.gauges) and cell.text:
            inner.setHeight(self._line)
            lower.setTop(inner.bottom())
        if cell.gauges:
            self._gauges(painter, lower, cell.gauges)
        elif cell.detail and self._lines > 1:
            self._text(painter, lower, cell.detail, self._small, Tone.MUTED, align)
        if cell.aside and self._has_room_for_aside(cell, inner.width()):
            self._text(painter, inner, cell.aside, self._small, cell.aside_tone, RIGHT)
            inner.setRight(inner.right() - self._small[1].horizontalAdvance(cell.aside) - PADDING)
        if cell.text:
            font = self._bold if cell.bold else self._normal
            self._text(painter, inner, cell.text, font, tone, align)

    def _has_room_for_aside(self, cell: Cell, width: int) -> bool:
        """It may shorten a long name, but gives way to a figure."""
        least = self._normal[1].horizontalAdvance(cell.text[:5]) + PADDING if cell.text else 0
        return least + self._small[1].horizontalAdvance(cell.aside) <= width or not cell.text

    def _text(
        self,
        painter: QPainter,
        rect: QRect,
        text: str,
        font: tuple[QFont, QFontMetrics],
        tone: Tone,
        align: Qt.AlignmentFlag,
    ) -> None:
        painter.setFont(font[0])
        painter.setPen(theme.colour(tone))
        painter.drawText(rect, _FLAGS[align], font[1].elidedText(text[:400], _ELIDE, rect.width()))

    def _gauges(self, painter: QPainter, rect: QRect, gauges: Sequence[Gauge]) -> None:
        step = (rect.width() + PADDING) // len(gauges)
        font = self._small if len(gauges) > 1 else self._normal
        thick = max(3, self._line // 6)
        track = theme.paint(theme.colours().line)
        for index, gauge in enumerate(gauges):
            x, width, y = rect.x() + index * step, step - PADDING, rect.bottom() + 2 - thick
            share = max(0.0, min(1.0, gauge.share))
            painter.fillRect(x, y, width, thick, track)
            tone = gauge.tone or theme.tone_for_share(share)
            painter.fillRect(x, y, round(width * share), thick, theme.colour(tone))
            above = QRect(x, rect.y(), width, rect.height() + 1 - thick)
            self._text(
                painter, above, gauge.text, font, Tone.BAD if gauge.share < 0 else Tone.PLAIN, LEFT
            )

    def _tick(self, painter: QPainter, rect: QRect, cell: Cell) -> None:
        colours, size = theme.colours(), round(self._line * 0.75)
        x = rect.x() if cell.text else rect.center().x() - size // 2
        box = QRectF(x + 0.5, rect.center().y() - size // 2 + 1.5, size, size)
        fill = (colours.faint if cell.locked else colours.accent) if cell.checked else colours.field
        painter.setPen(theme.paint(colours.line if cell.locked else colours.edge))
        painter.setBrush(theme.paint(fill))
        painter.drawRoundedRect(box, 3, 3)
        if cell.checked:
            painter.setPen(QPen(theme.paint(colours.on_accent), size / 7))
            corners = ((0.22, 0.52), (0.42, 0.72), (0.78, 0.3))
            painter.drawPolyline([box.topLeft() + QPointF(a, b) * size for a, b in corners])
