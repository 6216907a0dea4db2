"""The whole journal: search, filter, and each entry's dice and working."""

from PySide6.QtWidgets import QWidget

from engine.core.phrases import counted, game_date
from engine.journal.story import mood_of
from engine.journal.visibility import is_secret
from engine.state.campaign import Campaign
from engine.state.journal import Entry, Event
from gui.models.cells import MOOD_TONES
from gui.models.journal import Filter, JournalSearch
from gui.models.rows import Cell, Column
from gui.session import Session
from gui.theme import Tone
from gui.widgets.choices import Choice, Tick
from gui.widgets.containers import Card, Scroll, columns, stack
from gui.widgets.dialog import Dialog
from gui.widgets.fields import search_field
from gui.widgets.flow import Flow
from gui.widgets.labels import Label
from gui.widgets.table import Table
from gui.widgets.view import View
from gui.widgets.working import WorkingLabel

_MELEE = (Event.ARRIVAL, Event.ROUND, Event.ATTACK, Event.BLOW, Event.FIGHT, Event.FIGHT_END)
_WOUNDS = (Event.WOUND, Event.HEALING)
_TOPICS: dict[tuple[Event, ...], str] = {(): "Everything", _MELEE: "Melee", _WOUNDS: "Wound"} | {
    (kind,): kind.capitalize() for kind in Event if kind not in _MELEE + _WOUNDS
}


def _entry_cell(entry: Entry) -> Cell:
    marks = [
        word for word, on in (("overridden", entry.overrides), ("secret", is_secret(entry))) if on
    ]
    return Cell(
        " ".join(entry.text[:300].split()),
        MOOD_TONES[mood_of(entry)],
        bold=entry.kind is Event.ROUND,
        band=entry.kind is Event.ROUND,
        aside=", ".join(marks),
    )


class JournalView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._search = JournalSearch()
        self.words = search_field("Search the journal", self.refresh_now)
        self.topic: Choice[tuple[Event, ...]] = Choice((), _TOPICS.items())
        self.topic.setAccessibleName("Topic")
        self.overrides = Tick("Only the GM's overrides")
        for editor in (self.topic, self.overrides):
            editor.when_edited(lambda _: self.refresh_now())
        self.count = Label(tone=Tone.MUTED)
        self.table: Table[Entry] = Table(
            "Journal",
            [
                Column("When", lambda entry: Cell(game_date(entry.minute), Tone.MUTED), 13),
                Column("What happened", _entry_cell, 30, grow=1),
            ],
            row_id=None,
            empty="No entries match.",
            rows=(6, 6),
        )
        self.table.picked.connect(self._show_details)
        self.details = WorkingLabel()
        details = Scroll(self.details)
        tools = Flow().add(self.words, grow=1).add(self.topic).add(self.overrides).add(self.count)
        cards = columns(
            (Card("", self.table, fill=self.table), 54),
            (Card("Dice and working", details, fill=details), 27),
        )
        stack(self, tools, cards).setStretch(1, 1)

    def refresh(self, campaign: Campaign) -> None:
        words = tuple(self.words.value.casefold().split())
        wanted = Filter(words, self.topic.value, self.overrides.value)
        entries = self._search.entries(campaign.journal, wanted)
        rows = self.table.source.rows
        same_end = len(entries) == len(rows) and entries[-1:] == rows[-1:]
        self.table.show_rows(entries)
        if not same_end:
            self.table.select(len(entries) - 1)
        self.count.show_text(counted(len(entries), "entry", "entries"))
        self._show_details()

    def _show_details(self) -> None:
        if (entry := self.table.current) is None:
            self.details.show_working([])
            return
        self.details.show_working(entry.working, [entry.text, *entry.dice_and_overrides])


def journal_window(parent: QWidget, session: Session) -> Dialog:
    dialog = Dialog(parent, "Journal", JournalView(session), width=160, lines=28)
    dialog.add_button("Close")
    return dialog
