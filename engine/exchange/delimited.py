"""Reading a sheet from CSV, TSV or the clipboard."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from engine.core.errors import Invalid
from engine.exchange.grid import TOP_ROWS, Grid, filled_rows
from engine.exchange.headers import is_known_header
from engine.exchange.limits import MAX_BYTES

_SEPARATORS = "\t,;|"
_SAMPLE = 20_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]

csv.field_size_limit(MAX_BYTES)


def decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A table is not prose, and scoring it as prose garbles the odd Zoë. With next to nothing to
    # score, the first candidate that decodes the whole file wins.
    match = from_bytes(data, steps=1, chunk_size=1, threshold=10, cp_isolation=_ENCODINGS).best()
    if match is None or "\0" in str(match):
        raise Invalid("It is not text or a workbook. Save a spreadsheet as CSV (UTF-8) or XLSX.")
    return str(match)


def text_grid(text: str, name: str) -> Grid:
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
