"""A chart under its one-line answer. The answer shows at once, and the drawing follows."""

import threading
from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.background import giving_way
from gui.theme import Tone, letters, set_look
from gui.widgets.containers import stack
from gui.widgets.labels import Label

if TYPE_CHECKING:
    from gui.widgets.canvas import Canvas

# A pause in typing, so that a redraw never sits between two keystrokes.
_DRAW_DELAY_MS = 120
_TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


class Shape(Enum):
    BARS = auto()
    STACKED = auto()
    LINES = auto()
    # One series of changes, each bar starting where the last ended, and the last bar the total.
    STEPS = auto()


class Series(Struct, frozen=True):
    """A value for each of the plot's labels; None leaves a gap. A tone overrides the palette."""

    name: str
    values: tuple[float | None, ...]
    tone: Tone | None = None


class Plot(Struct, frozen=True):
    """With `chances`, values run from 0 to 1 and show as percentages.

    `mark` is the index of a label to point out, and `level` a named horizontal line.
    """

    shape: Shape
    labels: tuple[str, ...]
    series: tuple[Series, ...]
    x_title: str
    y_title: str
    chances: bool = False
    mark: int | None = None
    level: tuple[str, float] | None = None


def _load_canvas() -> None:
    with giving_way():
        import gui.widgets.canvas  # noqa: F401


# pyqtgraph takes longer to import than the whole window does to start.
_loader = threading.Thread(target=_load_canvas, name="chart loader")


class Chart(QWidget):
    """Its `busy` property is true while the drawing is behind the numbers."""

    def __init__(self, name: str, *, lines: int = 10) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.answer = Label(look="strong", wrap=True)
        self.plot: Plot | None = None
        self.canvas: Canvas | None = None
        self._area = _Area(lines)
        stack(self, self.answer, self._area, gap=2).setStretch(1, 1)
        self._timer = QTimer(self, singleShot=True, interval=_DRAW_DELAY_MS)
        self._timer.timeout.connect(self._draw)

    def show_plot(self, answer: str, plot: Plot | None) -> None:
        # With nothing to draw, the sentence is an empty state, like a table's.
        self.answer.show_text(answer, Tone.PLAIN if plot else Tone.MUTED)
        self.answer.setAlignment(_TOP_LEFT if plot else Qt.AlignmentFlag.AlignHCenter)
        set_look(self.answer, "strong" if plot else "")
        if plot != self.plot:
            self.plot = plot
            self._schedule()

    def _schedule(self) -> None:
        self.setProperty("busy", True)
        self._timer.start()

    def _draw(self) -> None:
        if not self.isVisible():
            return
        if self.plot and self.canvas is None:
            if _loader.ident is None:
                _loader.start()
            if _loader.is_alive():
                self._timer.start()
                return
            from gui.widgets.canvas import Canvas

            self.canvas = Canvas()
            self._area.hold(self.canvas)
            # Making the canvas and drawing on it are each worth a frame.
            self.canvas.hide()
            self._timer.start()
            return
        if self.canvas:
            if self.plot:
                self.canvas.draw(self.plot)
            self.canvas.setVisible(self.plot is not None)
        self.setProperty("busy", False)

    def showEvent(self, event: QShowEvent) -> None:
        if self.property("busy"):
            self._timer.start()

    def changeEvent(self, event: QEvent) -> None:
        if self.plot and event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._schedule()


class _Area(QWidget):
    """Keeps the chart's room from the start, so that nothing jumps when it appears."""

    def __init__(self, lines: int) -> None:
        super().__init__()
        self._lines = lines
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.canvas: QWidget | None = None

    def hold(self, canvas: QWidget) -> None:
        self.canvas = canvas
        canvas.setParent(self)
        canvas.setGeometry(self.rect())

    def sizeHint(self) -> QSize:
        return QSize(letters(self, 40), self.fontMetrics().height() * self._lines)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.canvas:
            self.canvas.setGeometry(self.rect())
