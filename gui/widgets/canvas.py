"""The only module that imports pyqtgraph."""

from html import escape
from itertools import accumulate
from math import ceil, nan
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QFont,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QLabel, QToolTip, QWidget

from engine.phrases import percent
from gui import theme
from gui.theme import Tone
from gui.widgets.chart import Plot, Series, Shape
from gui.widgets.containers import stack
from gui.widgets.labels import plain_tip

_BAR_WIDTH = 0.72
_MOST_DOTS = 30
_SETTLE_MS = 100
_MOST_PICTURES = 8
# So that a lone bar is not as wide as the chart.
_FEWEST_PLACES = 4


class _View(pg.PlotWidget):  # type: ignore[misc]
    """Keeps a picture of itself once it has settled, since drawing a plot takes half a frame."""

    def __init__(self) -> None:
        self.picture: QPixmap | None = None
        super().__init__(enableMenu=False)
        self._settled = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settled.timeout.connect(self._keep_picture)

    def _keep_picture(self) -> None:
        if self.picture is None:
            self.picture = self.viewport().grab()
            _pictured[:] = [*(view for view in _pictured if view is not self), self]
            if len(_pictured) > _MOST_PICTURES:
                _pictured.pop(0).picture = None

    def paintEvent(self, event: QPaintEvent) -> None:
        pixels = self.viewport().size() * self.devicePixelRatioF()
        if self.picture is not None and self.picture.size() == pixels:
            with QPainter(self.viewport()) as painter:
                painter.drawPixmap(0, 0, self.picture)
        else:
            self.picture = None
            super().paintEvent(event)
            self._settled.start()


_pictured: list[_View] = []


class Canvas(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._plot: Plot | None = None
        self._legend = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self._legend.setMinimumWidth(1)
        theme.set_look(self._legend, "caption")
        self.view: Any = _View()
        self.view.setMouseEnabled(False, False)
        self.view.hideButtons()
        self.view.setAntialiasing(True)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.viewport().installEventFilter(self)
        stack(self, self._legend, self.view, gap=0).setStretch(1, 1)

    def draw(self, plot: Plot) -> None:
        self._plot = plot
        self.view.picture = None
        self.view.clear()
        self.view.setBackground(theme.colours().card)
        if plot.shape is Shape.LINES:
            extremes = self._lines(plot)
        else:
            extremes = self._steps(plot) if plot.shape is Shape.STEPS else self._bars(plot)
        guide = self._pen(theme.colour(Tone.MUTED), 1, Qt.PenStyle.DashLine)
        if plot.level:
            extremes.append(plot.level[1])
            self.view.addItem(pg.InfiniteLine(plot.level[1], angle=0, pen=guide))
        if plot.mark is not None:
            band = pg.LinearRegionItem(
                (plot.mark - 0.5, plot.mark + 0.5),
                movable=False,
                brush=theme.paint(theme.colours().selection),
                pen=pg.mkPen(None),
            )
            band.setZValue(-10)
            self.view.addItem(band)
        low, high = min([0, *extremes]), max([0, *extremes])
        room = (high - low) * 0.06 or 1
        spare = max(0, _FEWEST_PLACES - len(plot.labels)) / 2
        self.view.setRange(
            xRange=(-0.6 - spare, len(plot.labels) - 0.4 + spare),
            yRange=(low - room if low else 0, high + room),
            padding=0,
        )
        self._axes(plot, low, high + room / 4 if high else room)
        self._show_legend(plot)

    def _pen(
        self, colour: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> QPen:
        # pyqtgraph's pens are in device pixels.
        pen: QPen = pg.mkPen(colour, width=width * self.devicePixelRatioF(), style=style)
        return pen

    def _bar(self, x: list[float], spans: list[tuple[float, float]], **style: object) -> None:
        starts, ends = zip(*spans, strict=True) if spans else ((), ())
        if spans:
            bars = pg.BarGraphItem(x=x, y0=list(starts), y1=list(ends), pen=pg.mkPen(None), **style)
            self.view.addItem(bars)

    def _bars(self, plot: Plot) -> list[float]:
        stacked = plot.shape is Shape.STACKED
        width = _BAR_WIDTH if stacked else _BAR_WIDTH / max(1, len(plot.series))
        # What is stacked so far, above and below zero.
        piles: dict[tuple[int, bool], float] = {}
        extremes = []
        for number, series in enumerate(plot.series):
            shift = 0 if stacked else (number + 0.5) * width - _BAR_WIDTH / 2
            x, spans = [], []
            for index, value in enumerate(series.values):
                if value:
                    start = piles.get((index, value > 0), 0) if stacked else 0
                    piles[index, value > 0] = start + value
                    x.append(index + shift)
                    spans.append((start, start + value))
                    extremes.append(start + value)
            self._bar(x, spans, width=width, brush=_colour(series, number))
        return extremes

    def _steps(self, plot: Plot) -> list[float]:
        *changes, total = (value or 0 for value in plot.series[0].values)
        ends = list(accumulate(changes))
        spans = [*zip([0, *ends], ends, strict=False), (0, total)]
        tones = [Tone.GOOD if change >= 0 else Tone.BAD for change in changes]
        brushes = [*map(theme.colour, tones), theme.paint(theme.colours().series[2])]
        self._bar(list(map(float, range(len(spans)))), spans, width=_BAR_WIDTH, brushes=brushes)
        return [*ends, total]

    def _lines(self, plot: Plot) -> list[float]:
        for number, series in enumerate(plot.series):
            colour = _colour(series, number)
            y = [nan if value is None else value for value in series.values]
            curve = pg.PlotCurveItem(
                y=y, pen=self._pen(colour, 2), connect="finite", antialias=True
            )
            self.view.addItem(curve)
            dots = [(x, value) for x, value in enumerate(series.values) if value is not None]
            if dots and len(y) <= _MOST_DOTS:
                self.view.addItem(pg.ScatterPlotItem(pos=dots, size=6, brush=colour, pen=None))
        return [value for series in plot.series for value in series.values if value is not None]

    def _axes(self, plot: Plot, low: float, high: float) -> None:
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 0.85)
        muted = theme.colours().muted
        step = _round_step((high - low) / 4)
        values = [step * n for n in range(ceil(low / step), int(high / step) + 1)]
        ticks = [(value, _value_text(plot, value)) for value in values]
        for side, title in (("left", plot.y_title), ("bottom", plot.x_title)):
            axis = self.view.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(tickFont=font, tickLength=3, hideOverlappingLabels=False)
            axis.setTextPen(muted)
            axis.setPen(self._pen(theme.paint(theme.colours().edge), 1))
            axis.setLabel(escape(title), color=muted, **{"font-size": f"{font.pointSizeF()}pt"})
        left = self.view.getAxis("left")
        left.setTicks([ticks])
        metrics = self.fontMetrics()
        widest = max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
        left.setWidth(widest + metrics.height() + 8)
        self.view.getAxis("bottom").setHeight(metrics.height() * 2 + 4)
        self._label_categories(plot)

    def _label_categories(self, plot: Plot) -> None:
        """Numbers are thinned out until they fit; names are shortened."""
        metrics, count = self.fontMetrics(), max(1, len(plot.labels))
        room = max(1, self.width() - theme.letters(self, 9)) / count / 0.85
        widest = max(map(metrics.horizontalAdvance, plot.labels[-200:]), default=0) + 8
        every = ceil(min(widest, theme.letters(self, 5)) / room) or 1
        ticks = [
            (index, metrics.elidedText(label, Qt.TextElideMode.ElideRight, int(room * every) - 4))
            for index, label in list(enumerate(plot.labels))[::every]
        ]
        self.view.getAxis("bottom").setTicks([ticks])

    def _show_legend(self, plot: Plot) -> None:
        keys = [
            f"<span style='color:{_colour(series, number).name()}'>■</span>&nbsp;"
            + escape(series.name[:30]).replace(" ", "&nbsp;")
            for number, series in enumerate(plot.series if len(plot.series) > 1 else ())
        ]
        if plot.level:
            keys.append(f"-&nbsp;-&nbsp;{escape(plot.level[0])}")
        self._legend.setText(" &nbsp; ".join(keys))
        self._legend.setVisible(bool(keys))

    def hover_text(self, position: QPointF) -> str:
        """The values at the label nearest to a point of the view."""
        plot = self._plot
        scene = self.view.mapToScene(position.toPoint())
        index = round(self.view.getViewBox().mapSceneToView(scene).x())
        if plot is None or not 0 <= index < len(plot.labels):
            return ""
        values = [
            f"{series.name}: {_value_text(plot, value)}"
            for series in plot.series
            if (value := series.values[index]) is not None
        ]
        return "\n".join([f"{plot.x_title}: {plot.labels[index]}", *values])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() is QEvent.Type.MouseMove:
            tip = plain_tip(self.hover_text(event.position()))
            QToolTip.showText(event.globalPosition().toPoint(), tip, self)
        elif event.type() is QEvent.Type.Wheel:
            # The wheel scrolls the page.
            event.ignore()
            return True
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._plot:
            self.view.picture = None
            self._label_categories(self._plot)


def _colour(series: Series, number: int) -> QColor:
    palette = theme.colours().series
    return theme.colour(series.tone) if series.tone else theme.paint(palette[number % len(palette)])


def _value_text(plot: Plot, value: float) -> str:
    return percent(value) if plot.chances else f"{round(value, 2):,.10g}"


def _round_step(least: float) -> float:
    steps = (digit * 10.0**power for power in range(-4, 13) for digit in (1, 2, 2.5, 5))
    return next(step for step in steps if step >= least)
