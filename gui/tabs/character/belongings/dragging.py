"""Dragging a row onto someone: in the sidebar, in the roster, or onto a list of belongings."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from engine.party.belongings import Holder
from engine.state.character import Character
from gui.theme import GAP, set_look
from gui.widgets.containers import ancestors
from gui.widgets.labels import Label
from gui.widgets.table import Table


class HolderArea(QWidget):
    """Whatever is dropped anywhere on it goes to `holder`."""

    holder: Holder | None = None


def holder_at(window: QWidget, point: QPoint) -> Holder | None:
    """`point` is on the screen."""
    if (under := window.childAt(window.mapFromGlobal(point))) is None:
        return None
    for widget in (under, *ancestors(under)):
        if isinstance(widget, HolderArea):
            return widget.holder
        if isinstance(widget, Table):
            index = widget.indexAt(widget.viewport().mapFromGlobal(point))
            if index.isValid() and isinstance(row := widget.source.rows[index.row()], Character):
                return row
    return None


class DragLabel(Label):
    """Follows the pointer, and says what letting go would do."""

    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self.setParent(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        set_look(self, "dragged")

    def follow(self, point: QPoint, text: str) -> None:
        self.show_text(text)
        self.adjustSize()
        corner = self.window().mapFromGlobal(point) + QPoint(2 * GAP, GAP)
        self.move(min(corner.x(), self.window().width() - self.width()), corner.y())
        self.show()
        self.raise_()
