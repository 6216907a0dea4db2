"""The end of the story: as many lines as fit."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent, QPainter, QPaintEvent, QStaticText
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.journal.story import Mood, StoryLine
from gui import theme
from gui.models.cells import MOOD_TONES

_LONGEST_LINE = 240


@lru_cache(maxsize=256)
def _wrapped(line: StoryLine, width: int, font_name: str) -> tuple[QStaticText, QFont, int]:
    font = QFont()
    font.fromString(font_name)
    font.setPointSizeF(font.pointSizeF() * 0.92)
    font.setBold(line.strong or line.mood is Mood.HEADING)
    font.setItalic(line.kept_from_players)
    paragraph = QStaticText(" ".join(line.text[:_LONGEST_LINE].split()))
    paragraph.setTextFormat(Qt.TextFormat.PlainText)
    paragraph.setTextWidth(width)
    paragraph.prepare(font=font)
    return paragraph, font, round(paragraph.size().height())


class StoryView(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[StoryLine] = ()
        self.setAccessibleName("Latest journal entries")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_lines(self, lines: Sequence[StoryLine], if_none: str) -> None:
        lines = lines or [StoryLine(if_none, Mood.ASIDE)]
        if lines != self.lines:
            self.lines = lines
            self.setAccessibleDescription(lines[-1].text)
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height() * 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        width, font_name, gap = (
            self.width(),
            self.font().toString(),
            self.fontMetrics().height() // 5,
        )
        fitting: list[tuple[StoryLine, QStaticText, QFont, int]] = []
        room = self.height() + gap
        for line in reversed(self.lines):
            paragraph, font, height = _wrapped(line, width, font_name)
            room -= height + gap * (2 if line.mood is Mood.HEADING else 1)
            if fitting and room < 0:
                break
            fitting.append((line, paragraph, font, height))
        with QPainter(self) as painter:
            top = 0
            for line, paragraph, font, height in reversed(fitting):
                painter.setFont(font)
                painter.setPen(theme.colour(MOOD_TONES[line.mood]))
                painter.drawStaticText(0, top, paragraph)
                top += height + gap
                if line.mood is Mood.HEADING:
                    painter.setPen(theme.paint(theme.colours().line))
                    painter.drawLine(0, top - gap // 2, width, top - gap // 2)
                    top += gap

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()
