"""A sheet as rows of text."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from msgspec import Struct

from engine.exchange.formulas import unguarded
from engine.exchange.headers import HEADERS, VITAL_KEYS, is_known_header, read_header
from engine.exchange.limits import MAX_COLUMNS, check_count, check_reach

# How many rows with anything in them are searched for the headers.
TOP_ROWS = 30


class Row(Struct, frozen=True, gc=False):
    """`number` is the one that a spreadsheet program shows. Empty cells at the end are dropped."""

    number: int
    cells: tuple[str, ...]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(Struct, frozen=True):
    """The rows that have anything in them. A workbook's sheet has no `separator`.

    A sheet that had its headers down the side is `turned`: its columns are the rows here.
    """

    name: str
    rows: tuple[Row, ...]
    separator: str = ""
    turned: bool = False


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def filled_rows(lines: Iterable[Sequence[str]]) -> tuple[Row, ...]:
    rows: list[Row] = []
    for number, line in enumerate(lines, 1):
        if not any(line):
            continue
        cells = [unguarded(cell.strip()) for cell in line]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            check_reach(number, len(cells))
            check_count(len(rows) - TOP_ROWS)
            rows.append(Row(number, tuple(cells)))
    return tuple(rows)


def upright(grid: Grid) -> Grid:
    """A party is often kept with a column for each character, and a single sheet usually is."""
    side = filter(is_known_header, (row.at(0) for row in grid.rows[:TOP_ROWS]))
    down = {read_header(text).name for text in side}
    across = max(sum(map(is_known_header, row.cells)) for row in grid.rows[:TOP_ROWS])
    vital = any(down.intersection(HEADERS[key]) for key in VITAL_KEYS)
    if across > 1 or len(down) < 3 or not vital or len(grid.rows) > MAX_COLUMNS:
        return grid
    # A title or a heading has nothing beside it, and would become an empty column.
    columns = zip_longest(*(row.cells for row in grid.rows if len(row.cells) > 1), fillvalue="")
    return Grid(grid.name, rows, turned=True) if (rows := filled_rows(columns)) else grid
