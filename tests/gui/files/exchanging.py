"""Dropping, pasting and saving files through the real window."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.end_to_end.real_app import pick_file
from tests.gui.driver import LEFT


def drop(app, *paths, on=None):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    place = QPointF(on.mapTo(app.window, on.rect().center()) if on else QPoint(400, 300))
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    rest = (actions, data, LEFT, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent(place, *rest), QDropEvent(place, *rest)):
        QApplication.sendEvent(app.window.windowHandle(), event)
        assert event.isAccepted()
        assert event.dropAction() is Qt.DropAction.CopyAction
    app.wait()


def paste(app, text):
    QGuiApplication.clipboard().setText(text)
    app.press("Ctrl+Shift+V")
    app.wait()


def export(app, command, path):
    app.command(command)
    app.wait()
    pick_file(app, path)
    return path
