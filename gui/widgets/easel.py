"""Charts take turns on one canvas, in pauses, so that a drawing never holds up typing."""

import threading
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QObject, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from gui.background import start_thread

if TYPE_CHECKING:
    from gui.widgets.canvas import Canvas

_PAUSE_MS = 120
_BETWEEN_TURNS_MS = 10


def _load_canvas() -> None:
    import gui.widgets.canvas  # noqa: F401


class Easel(QObject):
    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self._waiting: dict[QWidget, Callable[[Canvas], object]] = {}
        self._canvas: Canvas | None = None
        # pyqtgraph takes longer to import than the whole window does to start.
        self._loader: threading.Thread | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._take_turn)

    def queue(self, widget: QWidget, draw: Callable[["Canvas"], object]) -> None:
        """A widget that is out of sight by its turn is passed over."""
        self._waiting[widget] = draw
        self._timer.start(_PAUSE_MS)

    def _take_turn(self) -> None:
        self._waiting = {
            w: draw for w, draw in self._waiting.items() if isValid(w) and w.isVisible()
        }
        if not self._waiting:
            return
        if self._canvas:
            self._waiting.pop(next(iter(self._waiting)))(self._canvas)
        elif self._loader is None:
            self._loader = start_thread(_load_canvas, "chart loader", daemon=False)
        elif not self._loader.is_alive():
            from gui.widgets.canvas import Canvas

            self._canvas = Canvas()
        self._timer.start(_BETWEEN_TURNS_MS)


@cache
def easel() -> Easel:
    return Easel()
