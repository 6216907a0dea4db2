"""A table's row of titles, lined up with the text of its cells."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from gui.widgets.cell_delegate import CellDelegate


class Header(QHeaderView):
    def __init__(self, delegate: CellDelegate, table: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._delegate = delegate

    def sizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height() + 6)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        self._delegate.paint_title(painter, rect, section)
