"""Charts take turns on one canvas, so that a key waits for one drawing at most."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QObject, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from gui.background import load_numpy

if TYPE_CHECKING:
    from gui.widgets.canvas import Canvas

_BETWEEN_TURNS_MS = 1


class ChartQueue(QObject):
    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self._waiting: dict[QWidget, Callable[[Canvas], object]] = {}
        self._canvas: Canvas | None = None
        self._loading = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._take_turn)

    def queue(self, widget: QWidget, draw: Callable[["Canvas"], object]) -> None:
        """A widget that is out of sight by its turn is passed over."""
        self._waiting[widget] = draw
        self._timer.start(_BETWEEN_TURNS_MS)

    def _take_turn(self) -> None:
        self._waiting = {
            w: draw for w, draw in self._waiting.items() if isValid(w) and w.isVisible()
        }
        if not self._waiting:
            return
        if self._canvas:
            self._waiting.pop(next(iter(self._waiting)))(self._canvas)
            self._timer.start(_BETWEEN_TURNS_MS)
        elif not self._loading:
            self._loading = True
            load_numpy(self, self.load)

    def load(self) -> None:
        """On the window's thread: PySide crashes if two threads use one of its classes first."""
        from gui.widgets.canvas import Canvas

        self._canvas = self._canvas or Canvas()
        self._timer.start(_BETWEEN_TURNS_MS)


@cache
def chart_queue() -> ChartQueue:
    return ChartQueue()
