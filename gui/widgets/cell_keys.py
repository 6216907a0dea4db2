"""Where the keys of a spreadsheet take a table's cursor."""

from enum import Enum, auto
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTableView

from gui.models.rows import RowsModel
from gui.widgets.fields import ENTER_KEYS


class Move(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    ENTER = auto()
    NEXT = auto()
    PREVIOUS = auto()


SIDEWAYS, TABS = (Move.LEFT, Move.RIGHT), (Move.NEXT, Move.PREVIOUS)
_ARROWS = {
    Qt.Key.Key_Up.value: Move.UP,
    Qt.Key.Key_Down.value: Move.DOWN,
    Qt.Key.Key_Left.value: Move.LEFT,
    Qt.Key.Key_Right.value: Move.RIGHT,
}


def move_for(event: QKeyEvent) -> Move | None:
    shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
    if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
        return Move.PREVIOUS if shift or event.key() == Qt.Key.Key_Backtab else Move.NEXT
    if event.key() in ENTER_KEYS:
        return Move.UP if shift else Move.ENTER
    move = _ARROWS.get(event.key())
    # With Shift or Ctrl, Left and Right select text and skip words.
    return None if move in SIDEWAYS and (shift or has_control(event)) else move


def has_control(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)


def destination(view: QTableView, model: RowsModel[Any], move: Move) -> QModelIndex | None:
    """Tab visits the cells that can be edited, row by row. None is past the table's edge."""
    row, column = view.currentIndex().row(), view.currentIndex().column()
    way = -1 if move in (Move.UP, Move.LEFT, Move.PREVIOUS) else 1
    shown = [each for each in range(len(model.columns)) if not view.isColumnHidden(each)][::way]
    if move in SIDEWAYS:
        return next((model.index(row, c) for c in shown if (c - column) * way > 0), None)
    if move not in TABS:
        return model.index(row + way, column) if 0 <= row + way < len(model.rows) else None
    editable = [each for each in shown if model.columns[each].editor]
    cells = (
        model.index(r, c)
        for r in range(row, len(model.rows) if way > 0 else -1, way)
        for c in editable
        if (r != row or (c - column) * way > 0) and not model.cells(r)[c].locked
    )
    return next(cells, None) if editable else None
