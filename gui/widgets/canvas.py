"""Turns a plot into a picture. The only module that imports pyqtgraph."""

from html import escape
from math import ceil, nan
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap, QTextDocument, QTransform
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.theme import Tone
from gui.widgets.plot import Plot, Series, Shape

_BAR_WIDTH = 0.72
_MOST_DOTS = 30
# So that a lone bar is not as wide as the chart.
_FEWEST_PLACES = 4


class Canvas:
    def __init__(self) -> None:
        self._view: Any = pg.PlotWidget(enableMenu=False)
        self._pixel_ratio = 1.0
        self._view.hideButtons()
        self._view.setAntialiasing(True)

    def picture(self, plot: Plot, frame: QWidget) -> tuple[QPixmap, QTransform]:
        """In the frame's size and font. Also gives the way from the plot's values to its points."""
        picture = QPixmap(frame.size() * frame.devicePixelRatioF())
        picture.setDevicePixelRatio(frame.devicePixelRatioF())
        picture.fill(theme.paint(theme.colours().card))
        legend = _legend(plot, frame)
        top = 0 if legend.isEmpty() else ceil(legend.size().height())
        self._pixel_ratio = picture.devicePixelRatio()
        self._view.setFont(frame.font())
        self._view.resize(frame.width(), max(1, frame.height() - top))
        self._draw(plot)
        with QPainter(picture) as painter:
            QWidget.render(self._view, painter, QPoint(0, top))
            legend.drawContents(painter)
        to_scene = self._view.getViewBox().childGroup.sceneTransform()
        to_view = to_scene * self._view.viewportTransform()
        return picture, to_view * QTransform.fromTranslate(0, top)

    def _draw(self, plot: Plot) -> None:
        self._view.clear()
        self._view.setBackground(theme.colours().card)
        extremes = self._lines(plot) if plot.shape is Shape.LINES else self._bars(plot)
        guide = self._pen(theme.colour(Tone.MUTED), 1, Qt.PenStyle.DashLine)
        if plot.level:
            extremes.append(plot.level[1])
            self._view.addItem(pg.InfiniteLine(plot.level[1], angle=0, pen=guide))
        if plot.mark is not None:
            band = pg.LinearRegionItem(
                (plot.mark - 0.5, plot.mark + 0.5),
                movable=False,
                brush=theme.paint(theme.colours().selection),
                pen=pg.mkPen(None),
            )
            band.setZValue(-10)
            self._view.addItem(band)
        low, high = min([0, *extremes]), max([0, *extremes])
        room = (high - low) * 0.06 or 1
        spare = max(0, _FEWEST_PLACES - len(plot.labels)) / 2
        self._view.setRange(
            xRange=(-0.6 - spare, len(plot.labels) - 0.4 + spare),
            yRange=(low - room if low else 0, high + room),
            padding=0,
        )
        self._axes(plot, low, high + room / 4 if high else room)

    def _pen(
        self, colour: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> QPen:
        # pyqtgraph's pens are in device pixels.
        pen: QPen = pg.mkPen(colour, width=width * self._pixel_ratio, style=style)
        return pen

    def _bar(self, x: list[float], spans: list[tuple[float, float]], **style: object) -> None:
        starts, ends = zip(*spans, strict=True) if spans else ((), ())
        if spans:
            bars = pg.BarGraphItem(x=x, y0=list(starts), y1=list(ends), pen=pg.mkPen(None), **style)
            self._view.addItem(bars)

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

    def _lines(self, plot: Plot) -> list[float]:
        for number, series in enumerate(plot.series):
            colour = _colour(series, number)
            y = [nan if value is None else value for value in series.values]
            curve = pg.PlotCurveItem(
                y=y, pen=self._pen(colour, 2), connect="finite", antialias=True
            )
            self._view.addItem(curve)
            dots = [(x, value) for x, value in enumerate(series.values) if value is not None]
            if dots and len(y) <= _MOST_DOTS:
                self._view.addItem(pg.ScatterPlotItem(pos=dots, size=6, brush=colour, pen=None))
        return [value for series in plot.series for value in series.values if value is not None]

    def _axes(self, plot: Plot, low: float, high: float) -> None:
        font = QFont(self._view.font())
        font.setPointSizeF(font.pointSizeF() * 0.85)
        muted = theme.colours().muted
        step = _round_step((high - low) / 4)
        values = [step * n for n in range(ceil(low / step), int(high / step) + 1)]
        ticks = [(value, plot.value_text(value)) for value in values]
        for side, title in (("left", plot.y_title), ("bottom", plot.x_title)):
            axis = self._view.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(tickFont=font, tickLength=3, hideOverlappingLabels=False)
            axis.setTextPen(muted)
            axis.setPen(self._pen(theme.paint(theme.colours().edge), 1))
            axis.setLabel(escape(title), color=muted, **{"font-size": f"{font.pointSizeF()}pt"})
        left = self._view.getAxis("left")
        left.setTicks([ticks])
        metrics = self._view.fontMetrics()
        widest = max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
        left.setWidth(widest + metrics.height() + 8)
        self._view.getAxis("bottom").setHeight(metrics.height() * 2 + 4)
        self._label_categories(plot)

    def _label_categories(self, plot: Plot) -> None:
        """Numbers are thinned out until they fit; names are shortened."""
        metrics, count = self._view.fontMetrics(), max(1, len(plot.labels))
        room = max(1, self._view.width() - theme.letters(self._view, 9)) / count / 0.85
        widest = max(map(metrics.horizontalAdvance, plot.labels[-200:]), default=0) + 8
        every = ceil(min(widest, theme.letters(self._view, 5)) / room) or 1
        ticks = [
            (index, metrics.elidedText(label, Qt.TextElideMode.ElideRight, int(room * every) - 4))
            for index, label in list(enumerate(plot.labels))[::every]
        ]
        self._view.getAxis("bottom").setTicks([ticks])


def _legend(plot: Plot, frame: QWidget) -> QTextDocument:
    keys = [
        f"<span style='color:{_colour(series, number).name()}'>■</span>&nbsp;"
        + escape(series.name[:30]).replace(" ", "&nbsp;")
        for number, series in enumerate(plot.series if len(plot.series) > 1 else ())
    ]
    if plot.level:
        keys.append(f"-&nbsp;-&nbsp;{escape(plot.level[0])}")
    legend, font = QTextDocument(), QFont(frame.font())
    font.setPointSizeF(font.pointSizeF() * 0.9)
    legend.setDefaultFont(font)
    legend.setDocumentMargin(0)
    legend.setTextWidth(frame.width())
    legend.setHtml(f"<span style='color:{theme.colours().text}'>{' &nbsp; '.join(keys)}</span>")
    return legend


def _colour(series: Series, number: int) -> QColor:
    palette = theme.colours().series
    return theme.colour(series.tone) if series.tone else theme.paint(palette[number % len(palette)])


def _round_step(least: float) -> float:
    steps = (digit * 10.0**power for power in range(-4, 13) for digit in (1, 2, 2.5, 5))
    return next(step for step in steps if step >= least)
