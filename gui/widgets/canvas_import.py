"""Imports pyqtgraph, which takes longer than the whole start, without holding up typing.

It cannot go on a thread: PySide builds each of its classes at first use, and crashes if another
thread calls it meanwhile. So the window's thread does it, and attends to events between the pieces.
"""

import builtins
from collections.abc import Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any

from PySide6 import QtCore, QtGui, QtWidgets

if TYPE_CHECKING:
    from gui.widgets.canvas import Canvas


def first_canvas() -> "Canvas":
    # pyqtgraph would ask for all of them in one breath.
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            getattr(module, name)
            QtCore.QCoreApplication.processEvents()

    usual_import = builtins.__import__

    def attentive_import(
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        # A relative import is a statement of pyqtgraph's own, never a call from within PySide.
        if level and globals["__name__"].startswith("pyqtgraph"):
            QtCore.QCoreApplication.processEvents()
        return usual_import(name, globals, locals, fromlist, level)

    builtins.__import__ = attentive_import
    try:
        from gui.widgets.canvas import Canvas
    finally:
        builtins.__import__ = usual_import
    return Canvas()
