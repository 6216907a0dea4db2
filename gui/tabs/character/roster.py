"""The searchable list of player characters, NPCs and creatures."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from engine.adnd.sheet.classes import class_text, describe_classes
from engine.party.health import Health, health
from engine.party.roster import duplicate_character
from engine.state.campaign import Campaign
from engine.state.character import KIND_NAMES, Character, Kind
from gui.models.cells import HEALTH_TONES
from gui.models.rows import Cell, Column
from gui.session import Session
from gui.widgets.buttons import Button
from gui.widgets.choices import Choice
from gui.widgets.containers import Card, stack
from gui.widgets.deleting import delete
from gui.widgets.fields import search_field
from gui.widgets.flow import Flow
from gui.widgets.selection import lead_selection
from gui.widgets.table import Table
from gui.widgets.view import View

_FILTERS = {
    None: "Everyone",
    Kind.PLAYER: "Player characters",
    Kind.NPC: "NPCs",
    Kind.CREATURE: "Creatures",
}


class Roster(View):
    def __init__(self, session: Session, add: Callable[[Kind], object]) -> None:
        super().__init__(session)
        self._add = add
        self.search = search_field("Search", self.refresh_now)
        self.search.returnPressed.connect(self._leave_search)
        self.kind: Choice[Kind | None] = Choice(None, _FILTERS.items())
        self.kind.when_edited(lambda _: self.refresh_now()).setAccessibleName("Show")
        self.table: Table[Character] = Table(
            "Roster",
            [Column("Name", self._cell)],
            empty="Nobody matches.",
            lines=2,
            rows=(1, 1),
            header=False,
        )
        lead_selection(self.table, session)
        self._new = Button("New", self._offer_kinds, tip="Ctrl+N adds a player character.")
        copy = Button("Copy", self._duplicate, "quiet")
        remove = Button("Delete", self._delete, "quiet", tip="Ctrl+Z brings them back.")
        buttons = Flow(self._new, copy, remove, gap=0)
        stack(self, Card("", self.search, self.kind, self.table, buttons, fill=self.table))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def refresh(self, campaign: Campaign) -> None:
        kinds = [self.kind.value] if self.kind.value else list(Kind)
        shown = [c for kind in kinds for c in campaign.characters if c.kind is kind]
        for word in self.search.value.casefold().split():
            shown = [c for c in shown if word in f"{c.name} {c.player} {class_text(c)}".casefold()]
        self.table.show_rows(shown)
        self.table.select(self.session.selected.id if self.session.selected else None)

    def show_everyone(self) -> None:
        self.search.start_with("")
        self.kind.show_value(None)

    forget = show_everyone

    def _cell(self, character: Character) -> Cell:
        settings = self.session.campaign.settings
        detail = "In the fight" if character.copy_of else KIND_NAMES[character.kind]
        if settings.adnd and class_text(character):
            npc = "NPC, " if character.kind is Kind.NPC else ""
            detail = npc + describe_classes(character)
        state = health(character, settings)
        aside = state.value if state in (Health.OUT, Health.DEAD) else ""
        return Cell(
            character.name, bold=True, detail=detail, aside=aside, aside_tone=HEALTH_TONES[state]
        )

    def _leave_search(self) -> None:
        if self.table.current is None and self.table.source.rows:
            self.session.select(self.table.source.rows[0].id)
        self.table.setFocus()

    def _offer_kinds(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for kind, name in KIND_NAMES.items():
            menu.addAction(name, partial(self._add, kind))
        menu.popup(self._new.mapToGlobal(self._new.rect().bottomLeft()))

    def _duplicate(self) -> None:
        if (character := self.session.selected) and self.session.edit(
            f"Copy {character.name}", partial(duplicate_character, character_id=character.id)
        ):
            self.session.select(self.session.campaign.characters[-1].id)

    def _delete(self) -> None:
        if character := self.session.selected:
            delete(self.session, character.name, lambda c: c.without(character.id))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self._leave_search()
        elif event.key() == Qt.Key.Key_Delete and self.table.hasFocus() and self.table.current:
            self._delete()
        else:
            super().keyPressEvent(event)
