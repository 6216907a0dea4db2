"""The bubble that says, under a field, why its text was refused."""

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QWidget

from gui.theme import letters
from gui.widgets.labels import Label

_FLASH_MS = 4000


class Bubble(Label):
    def __init__(self, window: QWidget) -> None:
        super().__init__(look="problem", wrap=True)
        self.setParent(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.owner: QWidget | None = None


def show_problem(editor: QWidget, text: str, under: QRect | None = None) -> None:
    window, under = editor.window(), under or editor.rect()
    bubble = _bubble_of(window) or Bubble(window)
    bubble.owner = editor
    bubble.show_text(text)
    bubble.ensurePolished()
    wanted = bubble.fontMetrics().horizontalAdvance(text) + letters(bubble, 4)
    width = min(wanted, letters(bubble, 52), window.width())
    bubble.resize(width, bubble.heightForWidth(width))
    corner = editor.mapTo(window, under.bottomLeft() + QPoint(0, 3))
    if corner.y() + bubble.height() > window.height():
        corner.setY(corner.y() - under.height() - bubble.height() - 4)
    bubble.move(min(corner.x(), window.width() - width), corner.y())
    bubble.raise_()
    bubble.show()


def flash_problem(widget: QWidget, text: str, under: QRect | None = None) -> None:
    """For a refused click, which leaves no text behind to correct."""
    show_problem(widget, text, under)
    QTimer.singleShot(_FLASH_MS, widget, lambda: hide_problem(widget))


def hide_problem(editor: QWidget) -> None:
    if (bubble := _bubble_of(editor.window())) and bubble.owner is editor:
        bubble.hide()


def _bubble_of(window: QWidget) -> Bubble | None:
    return window.findChild(Bubble, options=Qt.FindChildOption.FindDirectChildrenOnly)
