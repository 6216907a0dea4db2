"""The roster beside the sheet."""

from functools import partial
from itertools import dropwhile
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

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
from gui.widgets.pages import Pages, page
from gui.widgets.view import View

if TYPE_CHECKING:
    from gui.tabs.character.thief.page import ThiefPage

_NEW_NAMES = {Kind.PLAYER: "New character", Kind.NPC: "New NPC", Kind.CREATURE: "New creature"}


@page("Sting", RuleSets.STING, scrolls=False)
def sting(session: Session) -> QWidget:
    from gui.tabs.character.sting import StingPage

    return StingPage(session)


@page("AD&D", RuleSets.ADND, scrolls=False)
def adnd(session: Session) -> QWidget:
    from gui.tabs.character.adnd import AdndPage

    return AdndPage(session)


@page("Thief skills", RuleSets.ADND, scrolls=False)
def thief(session: Session) -> "ThiefPage":
    from gui.tabs.character.thief.page import ThiefPage

    return ThiefPage(session)


@page("Notes and purse", scrolls=False)
def notes(session: Session) -> QWidget:
    from gui.tabs.character.notes import NotesPage

    return NotesPage(session)


class CharacterTab(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.roster = Roster(session, self.add)
        self.header = Header(session)
        self.pages = Pages(session, "Sheet pages", (sting, adnd, thief, notes))
        # Built now, since widgets cost more once the window has its style sheet.
        self.pages.open(self.pages.offered[0])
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
            if self.pages.current not in (sting, adnd):
                self.pages.open(self.pages.offered[0])
            self.ask_for_name()

    def show_thief_table(self) -> "ThiefPage":
        thief_page = self.pages.open(thief)
        thief_page.show_table()
        return thief_page

    def ask_for_name(self) -> None:
        self.roster.show_everyone()
        self.roster.refresh_now()
        self.header.name.setFocus()
        self.header.name.selectAll()
