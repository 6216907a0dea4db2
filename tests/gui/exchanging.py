"""Dropping, pasting and saving files through the real window."""

import time

from PySide6.QtCore import QMimeData, QObject, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.end_to_end.real_app import pick_file
from tests.gui.driver import LEFT, settle


def finish(app):
    """Wait for the reading and planning that run beside the window."""
    settle()
    while any(each.property("busy") for each in app.window.findChildren(QObject)):
        time.sleep(0.005)
        settle()
    settle()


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
    finish(app)


def paste(app, text):
    QGuiApplication.clipboard().setText(text)
    app.press("Ctrl+Shift+V")
    finish(app)


def export(app, command, path):
    app.command(command)
    finish(app)
    pick_file(app, path)
    return path
