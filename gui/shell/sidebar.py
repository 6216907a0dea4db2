"""What is always in view: the date, the party and the end of the journal."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import islice

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QMouseEvent, QPainter, QPaintEvent, QStaticText
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QWidget

from engine.core.phrases import game_date
from engine.journal.writing import add_note
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.journal import Entry
from gui import play, theme
from gui.models.cells import entry_tone, member_cell
from gui.models.rows import Column
from gui.session import Session
from gui.theme import MARGIN, letters, set_look
from gui.widgets.buttons import Button
from gui.widgets.containers import stack
from gui.widgets.labels import Line
from gui.widgets.selection import lead_selection
from gui.widgets.suggest import AddField
from gui.widgets.table import Table
from gui.widgets.view import View

_TAIL_ENTRIES = 24
_NO_ENTRIES = "Rolls and notes appear here."


@lru_cache(maxsize=4 * _TAIL_ENTRIES)
def _wrapped(text: str, width: int, font_name: str) -> QStaticText:
    font = QFont()
    font.fromString(font_name)
    paragraph = QStaticText(" ".join(text.split()))
    paragraph.setTextFormat(Qt.TextFormat.PlainText)
    paragraph.setTextWidth(width)
    paragraph.prepare(font=font)
    return paragraph


class JournalTail(QWidget):
    """As many entries as fit. They come newest first, and are drawn from the bottom up."""

    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__()
        self._clicked = clicked
        self.entries: list[Entry] = []
        self._empty = ""
        self.setAccessibleName("Latest journal entries")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_entries(self, entries: list[Entry], empty: str) -> None:
        if (entries, empty) != (self.entries, self._empty):
            self.entries, self._empty = entries, empty
            self.setAccessibleDescription(entries[0].text if entries else "")
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height() * 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        lines = [(entry.text[:240], entry_tone(entry)) for entry in self.entries]
        with QPainter(self) as painter:
            font = painter.font()
            font.setPointSizeF(font.pointSizeF() * 0.92)
            painter.setFont(font)
            bottom, width, font_name = self.height(), self.width(), font.toString()
            for text, tone in lines or [(self._empty, theme.Tone.MUTED)]:
                paragraph = _wrapped(text, width, font_name)
                height = round(paragraph.size().height())
                if height > bottom and bottom < self.height():
                    break
                painter.setPen(theme.colour(tone))
                painter.drawStaticText(0, max(0, bottom - height), paragraph)
                bottom -= height + 4

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._clicked()


class Sidebar(View):
    def __init__(self, session: Session, open_journal: Callable[[], object]) -> None:
        super().__init__(session)
        self.date = Button("", partial(play.set_date, session), "quiet", tip="Set the date.")
        self.date.setAccessibleName("Game date")
        self.party: Table[Character] = Table(
            "Party",
            [
                Column(
                    "Party", lambda member: member_cell(member, session.campaign.settings), grow=1
                )
            ],
            empty="Player characters appear here.",
            lines=2,
            rows=(2, 6),
            header=False,
        )
        self.party.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        lead_selection(self.party, session)
        self.tail = JournalTail(open_journal)
        self.note = AddField("Write a note", self._write_note)
        frame = QFrame()
        set_look(frame, "sidebar")
        stack(self, frame)
        body = stack(frame, margin=MARGIN - 2, gap=4)
        open_button = Button("Open", open_journal, "quiet", tip="Search the journal. Key: Ctrl+J.")
        open_button.setAccessibleName("Open the journal")
        for title, button, content in (
            ("Party", self.date, self.party),
            ("Journal", open_button, self.tail),
        ):
            header = QHBoxLayout()
            header.addWidget(Line(title, "heading"), 1)
            header.addWidget(button)
            body.addLayout(header)
            body.addWidget(content, int(content is self.tail))
        body.addWidget(self.note)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)

    def sizeHint(self) -> QSize:
        return QSize(min(letters(self, 37), round(self.window().width() * 0.23)), 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1)

    def refresh(self, campaign: Campaign) -> None:
        self.date.show_text(game_date(campaign.minute))
        self.party.show_rows(campaign.party)
        self.party.select(self.session.selected.id if self.session.selected else None)
        self.tail.show_entries(
            list(islice(campaign.journal.in_view(campaign.settings.rule_sets), _TAIL_ENTRIES)),
            "Open the journal for earlier entries." if campaign.journal else _NO_ENTRIES,
        )

    def _write_note(self, text: str) -> None:
        self.session.play("Write a note", partial(add_note, text=text))
