"""The part of the import dialog that says how a spreadsheet is laid out."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from engine.exchange.delivery import Holds
from engine.exchange.fields import KEPT, LEFT_OUT, Field
from engine.exchange.grid import TOP_ROWS, Grid
from engine.exchange.layout import Vocabulary, first_table, guess_layout, sample, titles
from engine.state.campaign import Campaign
from engine.state.record import swapped
from gui.models.rows import Cell, Column
from gui.theme import Tone
from gui.widgets.choices import Choice
from gui.widgets.containers import Card, labelled
from gui.widgets.flow import Flow
from gui.widgets.table import Table

_HOLDS = {
    Holds.PLAYERS: "Player characters",
    Holds.NPCS: "NPCs",
    Holds.CREATURES: "Creatures",
    Holds.PRICES: "A price list",
    Holds.PROFICIENCIES: "A proficiency list",
}


class Mapping(Card):
    """`grid` and `sheet_layout` are the present choices; `changed` is called after each."""

    def __init__(
        self, campaign: Campaign, grids: Sequence[Grid], changed: Callable[[], object]
    ) -> None:
        self._settings, self._vocabulary = campaign.settings, Vocabulary(campaign)
        self._changed = changed
        self.grid = first_table(grids, self._vocabulary)
        self.sheet_layout = guess_layout(self.grid, self._vocabulary)
        self._titles: list[str] = []
        sheets = Choice(grids.index(self.grid), enumerate(grid.name for grid in grids), width=12)
        sheets.when_edited(lambda index: self._guess(grids[index]))
        self._holds: Choice[Holds] = Choice(self.sheet_layout.holds, width=16)
        self._holds.when_edited(self._hold)
        self._start: Choice[int] = Choice(0, width=12)
        self._start.when_edited(lambda start: self._guess(self.grid, start))
        tools = Flow()
        if len(grids) > 1:
            tools.add(labelled("Sheet", sheets), grow=1)
        tools.add(labelled("It holds", self._holds), grow=1)
        tools.add(labelled("Headers", self._start), grow=1)
        self._table: Table[int] = Table(
            "Columns",
            [
                Column("Column", lambda place: Cell(self._titles[place], bold=True), 11, grow=1),
                Column("First value", self._example, 10, grow=1, optional=True),
                Column("Read as", self._meaning, 19, grow=1, editor=self._editor),
            ],
            row_id=None,
            rows=(4, 4),
        )
        super().__init__("", tools, self._table, fill=self._table)
        self._show()

    def _example(self, place: int) -> Cell:
        texts = sample(self.grid, self.sheet_layout.start, place)
        return Cell(" ".join(texts[0][:100].split()) if texts else "", Tone.MUTED)

    def _meaning(self, place: int) -> Cell:
        field = self.sheet_layout.columns[place]
        return Cell(
            field.title, Tone.MUTED if field in (KEPT, LEFT_OUT) else Tone.ACCENT, aside="▾"
        )

    def _editor(self, place: int) -> Choice[Field]:
        present = self.sheet_layout.columns[place]
        fields = (KEPT, LEFT_OUT, *self._vocabulary.fields(self.sheet_layout.holds))
        offered = [each for each in fields if each is present or self._settings.uses(each.needs)]
        choice = Choice(present, ((field, field.title) for field in offered))
        return choice.when_edited(partial(self._assign, place))

    def _assign(self, place: int, field: Field) -> None:
        """A column that had this meaning gives it up, unless the two can add up."""
        columns = tuple(
            KEPT if other.key == field.key and not field.adds_up else other
            for other in self.sheet_layout.columns
        )
        self.sheet_layout = replace(self.sheet_layout, columns=swapped(columns, place, field))
        self._table.show_rows(range(len(columns)))
        self._changed()

    def _hold(self, holds: Holds) -> None:
        layout = self.sheet_layout
        if holds.is_list or layout.holds.is_list:
            self._guess(self.grid, layout.start, holds)
        else:
            self.sheet_layout = replace(layout, holds=holds)
            self._changed()

    def _guess(self, grid: Grid, start: int | None = None, holds: Holds | None = None) -> None:
        self._table.close_editor()
        self._table.show_rows([])
        self.grid, self.sheet_layout = grid, guess_layout(grid, self._vocabulary, start, holds)
        self._show()
        self._changed()

    def _show(self) -> None:
        layout = self.sheet_layout
        self._titles = titles(self.grid, layout.start)
        self._holds.set_options(
            (holds, text)
            for holds, text in _HOLDS.items()
            if self._settings.adnd or not holds.is_list or holds is layout.holds
        )
        self._holds.show_value(layout.holds)
        tops = enumerate(self.grid.rows[:TOP_ROWS], 1)
        self._start.set_options([(0, "None"), *((i, f"In row {row.number}") for i, row in tops)])
        self._start.show_value(layout.start)
        self._table.show_rows(range(len(layout.columns)))
