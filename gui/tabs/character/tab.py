"""The roster beside the sheet."""

from functools import partial
from itertools import dropwhile

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout

from engine.party.roster import add_character
from engine.state.campaign import Campaign
from engine.state.character import Character, Kind
from engine.state.record import new_id
from engine.state.settings import RuleSets
from gui.session import Session
from gui.tabs.character.header import Header
from gui.tabs.character.roster import Roster
from gui.theme import GAP
from gui.widgets.buttons import Button
from gui.widgets.containers import EmptyState, Scroll, Stack
from gui.widgets.fields import ENTER_KEYS, Field
from gui.widgets.focus import tab_stops
from gui.widgets.pages import Page, Pages, lazily
from gui.widgets.view import View

_NEW_NAMES = {Kind.PLAYER: "New character", Kind.NPC: "New NPC", Kind.CREATURE: "New creature"}
_HERE = "gui.tabs.character"
_PAGES = (
    Page("Sting", lazily(f"{_HERE}.sting", "StingPage"), RuleSets.STING, scrolls=False),
    Page("AD&D", lazily(f"{_HERE}.adnd", "AdndPage"), RuleSets.ADND, scrolls=False),
    Page("Thief skills", lazily(f"{_HERE}.thief.page", "ThiefPage"), RuleSets.ADND, scrolls=False),
    Page("Notes and purse", lazily(f"{_HERE}.notes", "NotesPage"), scrolls=False),
)
# Where a blank sheet can be filled in.
_FIRST_PAGES = ("Sting", "AD&D")


class CharacterTab(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.roster = Roster(session, self.add)
        self.header = Header(session)
        self.pages = Pages(session, "Sheet pages", _PAGES)
        self.pages.open(_PAGES[0].title)
        sheet = Stack(self.header, self.pages)
        sheet.body.setStretch(1, 1)
        self._list, self._sheet = Scroll(self.roster), Scroll(sheet)
        self._first = Button("Add a player character", partial(self.add, Kind.PLAYER), "primary")
        self._empty = EmptyState(
            "Nobody here yet",
            "Only a name is needed; a roll asks for whatever else it lacks. "
            "You can also drop a character file or a spreadsheet on this window.",
            self._first,
            Button("Add a creature", partial(self.add, Kind.CREATURE)),
        )
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(GAP)
        for widget, share in ((self._list, 19), (self._sheet, 81), (self._empty, 1)):
            row.addWidget(widget, share)
        self.setFocusProxy(self.roster.table)

    def refresh(self, campaign: Campaign) -> None:
        anyone = bool(campaign.characters)
        self._list.setVisible(anyone)
        self._sheet.setVisible(anyone)
        self._empty.setVisible(not anyone)
        self.setFocusProxy(self.roster.table if anyone else self._first)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes on to the next blank, so that a new sheet is typed straight through."""
        field = self.focusWidget()
        if (
            event.key() in ENTER_KEYS
            and isinstance(field, Field)
            and self._sheet.isAncestorOf(field)
        ):
            later = list(dropwhile(lambda stop: stop is not field, tab_stops(self._sheet)))[1:]
            if blank := next((f for f in later if isinstance(f, Field) and not f.text()), None):
                blank.setFocus(Qt.FocusReason.TabFocusReason)
                self._sheet.ensureWidgetVisible(blank)
        else:
            super().keyPressEvent(event)

    def add(self, kind: Kind) -> None:
        character = Character(new_id(), _NEW_NAMES[kind], kind)
        if self.session.edit("Add a character", partial(add_character, character=character)):
            self.session.select(character.id)
            if self.pages.title not in _FIRST_PAGES:
                self.pages.open(next(p.title for p in _PAGES if self.pages.offers(p)))
            self.ask_for_name()

    def ask_for_name(self) -> None:
        self.roster.show_everyone()
        self.roster.refresh_now()
        self.header.name.setFocus()
        self.header.name.selectAll()
