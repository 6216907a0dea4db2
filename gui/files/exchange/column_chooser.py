"""The part of the import dialog that says how a spreadsheet is laid out."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from engine.exchange.delimited import ENCODINGS
from engine.exchange.fields import KEPT, LEFT_OUT, Field
from engine.exchange.files import Spreadsheet
from engine.exchange.grid import TOP_ROWS, column_letters
from engine.exchange.incoming import ListKind
from engine.exchange.layout import Layout, Vocabulary, first_sheet, guess_layout, sample, titles
from engine.state.campaign import Campaign
from engine.state.record import swapped
from gui.models.rows import Cell, Column
from gui.theme import Tone
from gui.widgets.choices import Choice
from gui.widgets.containers import Card, labelled
from gui.widgets.flow import Flow
from gui.widgets.table import Table

_HOLDS = {
    ListKind.PLAYERS: "Player characters",
    ListKind.NPCS: "NPCs",
    ListKind.CREATURES: "Creatures",
    ListKind.PRICES: "A price list",
    ListKind.PROFICIENCIES: "A proficiency list",
}


class ColumnChooser(Card):
    """`layouts` has one for each table of the sheet, and `chosen` is the one on show.

    `changed` is called after each choice, but `encoding_chosen` for an encoding.
    """

    def __init__(
        self,
        campaign: Campaign,
        spreadsheet: Spreadsheet,
        changed: Callable[[], object],
        encoding_chosen: Callable[[str], object],
    ) -> None:
        self._settings, self._vocabulary = campaign.settings, Vocabulary(campaign)
        self._changed, self.spreadsheet = changed, spreadsheet
        self.layouts: list[Layout] = []
        self.chosen = 0
        self._titles: list[str] = []
        first = first_sheet(spreadsheet.sheets, self._vocabulary)
        names = (tables[0].name for tables in spreadsheet.sheets)
        sheets = Choice(first, enumerate(names), width=12).when_edited(self._choose_sheet)
        self._tables = Choice(0, width=12).when_edited(self._choose_table)
        self._table_tool = labelled("Table", self._tables)
        self._holds = Choice(ListKind.PLAYERS, width=16).when_edited(self._hold)
        self._start = Choice(0, width=12).when_edited(self._guess)
        tools = Flow()
        if len(spreadsheet.sheets) > 1:
            tools.add(labelled("Sheet", sheets), grow=1)
        tools.add(self._table_tool, grow=1)
        tools.add(labelled("It holds", self._holds), grow=1)
        tools.add(labelled("Headers", self._start), grow=1)
        if spreadsheet.encoding:
            encodings = Choice(spreadsheet.encoding, ENCODINGS.items(), width=28)
            tools.add(labelled("Encoding", encodings.when_edited(encoding_chosen)), grow=1)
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
        self._show_sheet(first)

    @property
    def sheet_layout(self) -> Layout:
        return self.layouts[self.chosen]

    def show_decoded(self, spreadsheet: Spreadsheet) -> None:
        """The same text in another encoding. Columns keep their meaning if the headers stay."""
        before, self.spreadsheet = self.layouts, spreadsheet
        self._show_sheet(0)
        if len(before) == len(self.layouts):
            self.layouts = [
                replace(old, grid=new.grid) if old.titles == titles(new.grid, old.start) else new
                for old, new in zip(before, self.layouts, strict=True)
            ]
            self._show()
        self._changed()

    def _show_sheet(self, place: int) -> None:
        self._clear()
        grids = self.spreadsheet.sheets[place]
        self.layouts, self.chosen = [guess_layout(grid, self._vocabulary) for grid in grids], 0
        self._tables.set_options(
            (number, f"{number + 1}, from {column_letters(grid.left)}{grid.rows[0].number}")
            for number, grid in enumerate(grids)
        )
        self._tables.show_value(0)
        self._table_tool.setHidden(len(grids) == 1)
        self._show()

    def _choose_sheet(self, place: int) -> None:
        self._show_sheet(place)
        self._changed()

    def _choose_table(self, place: int) -> None:
        self._clear()
        self.chosen = place
        self._show()
        self._changed()

    def _clear(self) -> None:
        self._table.close_editor()
        self._table.show_rows([])

    def _example(self, place: int) -> Cell:
        texts = sample(self.sheet_layout.grid, self.sheet_layout.start, place)
        return Cell(" ".join(texts[0][:100].split()) if texts else "", Tone.MUTED)

    def _meaning(self, place: int) -> Cell:
        field = self.sheet_layout.columns[place]
        return Cell(
            field.title, Tone.MUTED if field in (KEPT, LEFT_OUT) else Tone.ACCENT, aside="▾"
        )

    def _editor(self, place: int) -> Choice[Field]:
        present = self.sheet_layout.columns[place]
        fields = dict.fromkeys(
            (KEPT, LEFT_OUT, *self._vocabulary.fields(self.sheet_layout.holds), present)
        )
        offered = [each for each in fields if each is present or self._settings.uses(each.needs)]
        choice = Choice(present, ((field, field.title) for field in offered))
        return choice.when_edited(partial(self._assign, place))

    def _assign(self, place: int, field: Field) -> None:
        """A column that had this meaning gives it up, unless the two can add up."""
        columns = tuple(
            KEPT if other.key == field.key and not field.adds_up else other
            for other in self.sheet_layout.columns
        )
        self.layouts[self.chosen] = replace(
            self.sheet_layout, columns=swapped(columns, place, field)
        )
        self._table.show_rows(range(len(columns)))
        self._changed()

    def _hold(self, holds: ListKind) -> None:
        layout = self.sheet_layout
        if holds.is_list or layout.holds.is_list:
            self._guess(layout.start, holds)
        else:
            self.layouts[self.chosen] = replace(layout, holds=holds)
            self._changed()

    def _guess(self, start: int, holds: ListKind | None = None) -> None:
        self._clear()
        grid = self.sheet_layout.grid
        self.layouts[self.chosen] = guess_layout(grid, self._vocabulary, start, holds)
        self._show()
        self._changed()

    def _show(self) -> None:
        layout = self.sheet_layout
        self._titles = layout.titles
        self._holds.set_options(
            (holds, text)
            for holds, text in _HOLDS.items()
            if self._settings.adnd or not holds.is_list or holds is layout.holds
        )
        self._holds.show_value(layout.holds)
        tops = enumerate(layout.grid.rows[:TOP_ROWS], 1)
        self._start.set_options([(0, "None"), *((i, f"In row {row.number}") for i, row in tops)])
        self._start.show_value(layout.start)
        self._table.show_rows(range(len(layout.columns)))
