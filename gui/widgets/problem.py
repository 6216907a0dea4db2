"""The bubble that says, under a field, why its text was refused."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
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
        self.expiry = QTimer(self, singleShot=True, interval=_FLASH_MS)
        self.expiry.timeout.connect(self.hide)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.owner and event.type() is QEvent.Type.Hide:
            self.hide()
        return False


def show_problem(editor: QWidget, text: str, under: QRect | None = None) -> Bubble:
    window, under = editor.window(), under or editor.rect()
    bubble = _bubble_of(window) or Bubble(window)
    bubble.owner = editor
    editor.installEventFilter(bubble)
    bubble.expiry.stop()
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
    return bubble


def flash_problem(widget: QWidget, text: str, under: QRect | None = None) -> None:
    """For a refused click, which leaves no text behind to correct."""
    show_problem(widget, text, under).expiry.start()


def hide_problem(editor: QWidget) -> None:
    if (bubble := _bubble_of(editor.window())) and bubble.owner is editor:
        bubble.hide()


def _bubble_of(window: QWidget) -> Bubble | None:
    return window.findChild(Bubble, options=Qt.FindChildOption.FindDirectChildrenOnly)
