"""Connects a table's cells to their painter, their editors and their tooltips."""

from typing import Any

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QHelpEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QWidget,
)

from gui import theme
from gui.models.plain_text import plain_tip
from gui.models.rows import Index, RowsModel
from gui.widgets.cell_painter import CellPainter
from gui.widgets.choices import Choice
from gui.widgets.fields import ENTER_KEYS, Field
from gui.widgets.focus import draw_focus_ring
from gui.widgets.working import working_html

_SMOOTH = QPainter.RenderHint.Antialiasing


class CellDelegate(QStyledItemDelegate):
    """Editors write to the campaign themselves, so Qt neither loads nor commits them."""

    def __init__(self, model: RowsModel[Any], cells: CellPainter, table: QWidget) -> None:
        super().__init__(table)
        self._model, self.cells = model, cells
        self.editor: QWidget | None = None
        # Set by the table before it paints. Reading the option's state would load all of QStyle.
        self.current_row = self.focused_column = -1

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, row, column, colours = option.rect, index.row(), index.column(), theme.colours()
        if row == self.current_row:
            painter.fillRect(rect, theme.paint(colours.selection))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, theme.paint(colours.line))
        painter.setRenderHint(_SMOOTH)
        cell = self._model.cells(row)[column]
        self.cells.paint(painter, rect, self._model.columns[column], cell)
        if row == self.current_row and column == self.focused_column:
            draw_focus_ring(painter, rect.adjusted(0, 0, 0, -1))

    def paint_title(self, painter: QPainter, rect: QRect, column: int) -> None:
        self.cells.paint_title(painter, rect, self._model.columns[column])

    def helpEvent(
        self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        tip = ""
        if index.isValid():
            cell = self._model.cells(index.row())[index.column()]
            whole = str(cell) if self.cells.is_cut(cell, option.rect.width()) else ""
            tip = plain_tip("\n".join(text for text in (whole, cell.tip) if text))
            tip += working_html(cell.working) if cell.working else ""
        QToolTip.showText(event.globalPos(), tip, view)
        return True

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._model.columns[index.column()]
        assert column.editor is not None
        editor = column.editor(self._model.rows[index.row()])
        assert isinstance(editor, QWidget)
        editor.setParent(parent)
        editor.setAccessibleName(column.title)
        if isinstance(editor, Choice):
            editor.activated.connect(self.finish)
            QTimer.singleShot(0, editor, self._open_list)
        self.editor = editor
        return editor

    def _open_list(self) -> None:
        if isinstance(self.editor, Choice):
            self.editor.showPopup()

    def finish(self) -> None:
        if self.editor:
            self.closeEditor.emit(self.editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if editor is self.editor:
            self.editor = None
        super().destroyEditor(editor, index)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        pass

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        pass

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and isinstance(editor, Field):
            if event.key() == Qt.Key.Key_Escape:
                editor.abandon()
            elif editor.problem and event.key() in (*ENTER_KEYS, Qt.Key.Key_Tab):
                editor.refuse(editor.problem)
                return True
            elif event.key() in ENTER_KEYS:
                self.finish()
                return True
        return super().eventFilter(editor, event)
