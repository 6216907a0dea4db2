"""The five saving throws."""

from typing import Any

from msgspec.structs import replace

from engine.adnd.sheet.figures import SAVE_NAMES, saving_throw
from engine.adnd.sheet_rolls import roll_save
from engine.state.adnd import MAX_TARGET, Save
from engine.state.campaign import Campaign
from engine.state.character import Character
from gui.models.editor import Editor
from gui.models.rows import Cell, Column
from gui.session import Session
from gui.tabs.character.rolling_table import RollingTable, rollable
from gui.tabs.character.sheet import SheetPart, tight_card
from gui.widgets.containers import stack
from gui.widgets.numbers import BlankableNumberField


class SavingThrows(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table: RollingTable[Save] = RollingTable(
            "Saving throws",
            [
                Column("Saving throw", SAVE_NAMES.__getitem__, 20, 1),
                Column("Needs", self._needs, 4, editor=self._editor, click=self._roll),
            ],
            row_id=None,
            rows=(5, 5),
        )
        stack(self, tight_card(self.table))

    def _needs(self, save: Save) -> Cell:
        assert self.form.record is not None
        working = saving_throw(self.form.record, save)
        return rollable(
            str(working.total), working, typed=self.form.record.saves.of(save) is not None
        )

    def _editor(self, save: Save) -> Editor[Any]:
        assert self.form.record is not None
        editor = BlankableNumberField(-MAX_TARGET, MAX_TARGET)
        editor.setPlaceholderText(self._needs(save).text)
        editor.show_value(self.form.record.saves.of(save))
        return self.form.writer(
            "saving throw",
            editor,
            lambda c, typed: replace(c, saves=replace(c.saves, **{save.value: typed})),
        )

    def _roll(self, save: Save) -> None:
        self.roll("Saving throw", roll_save, save=save)

    def show_character(self, campaign: Campaign, character: Character) -> None:
        self.table.show_rows(list(Save))
