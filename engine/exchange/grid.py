"""A sheet as rows of text, and reading one from CSV, TSV or the clipboard."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from msgspec import Struct

from engine.errors import Invalid
from engine.exchange.formulas import unguarded
from engine.exchange.headers import HEADERS, VITAL_KEYS, is_known_header, read_header
from engine.exchange.limits import MAX_BYTES, MAX_COLUMNS, check_count, check_reach, check_size

# How many rows with anything in them are searched for the headers.
TOP_ROWS = 30
_SEPARATORS = "\t,;|"
_SAMPLE = 20_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]

csv.field_size_limit(MAX_BYTES)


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


def decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A table is not prose, and scoring it as prose garbles the odd Zoë. With next to nothing to
    # score, the first candidate that decodes the whole file wins.
    match = from_bytes(data, steps=1, chunk_size=1, threshold=10, cp_isolation=_ENCODINGS).best()
    if match is None or "\0" in str(match):
        raise Invalid("It holds bytes that are not text. Save it again as CSV (UTF-8) or XLSX.")
    return str(match)


def text_grid(text: str, name: str) -> Grid:
    check_size(len(text))
    text = text.lstrip("\ufeff")
    separator = max(_SEPARATORS, key=lambda each: _fit(text[:_SAMPLE], each))
    return Grid(name, filled_rows(_records(text, separator)), separator)


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline=None).readlines()


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """The most headers that this separator brings out in a row, and the rows of one width."""
    reader = csv.reader(_lines(sample), delimiter=separator, skipinitialspace=True)
    rows = [row for row in islice(filter(any, reader), TOP_ROWS) if len(row) > 1]
    headers = max((sum(map(is_known_header, row)) for row in rows), default=0)
    return headers, max(Counter(map(len, rows)).values(), default=0)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    lines, start = _lines(text), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for number, record in enumerate(reader, 1):
        # A stray quotation mark within one line is harmless. Left open, it swallows other rows.
        if reader.line_num > start + 1:
            spanned = lines[start : reader.line_num]
            try:
                next(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            except csv.Error as error:
                raise Invalid(
                    f"Row {number} opens a quotation mark and never closes it."
                ) from error
        start = reader.line_num
        yield record
