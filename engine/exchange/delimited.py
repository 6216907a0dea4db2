"""Reading a sheet from CSV, TSV or the clipboard."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from engine.core.errors import Invalid
from engine.exchange.grid import TOP_ROWS, Grid, filled_rows
from engine.exchange.headers import is_known_header
from engine.exchange.limits import MAX_BYTES, MAX_COLUMNS

_SEPARATORS = "\t,;|"
_SAMPLE = 20_000
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "iso8859_2": "ISO 8859-2 (Central European)",
    "koi8_r": "KOI8-R (Russian)",
    "mac_roman": "Mac Roman",
    "cp850": "DOS 850 (Western European)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "cp950": "Big5 (Traditional Chinese)",
    "cp949": "Windows-949 (Korean)",
}
# Mac Roman takes any byte, so every text gets as far as the preview.
_USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252", "mac_roman"]

csv.field_size_limit(MAX_BYTES)


def decoded(data: bytes, encoding: str = "") -> tuple[str, str] | None:
    """The text and its encoding, or None if it is not text."""
    from charset_normalizer import from_bytes

    # A table is not prose, and scoring it as prose garbles the odd Zoë. With next to nothing to
    # score, the first candidate that decodes the whole file wins.
    candidates = [encoding] if encoding else _USUAL_ENCODINGS
    match = from_bytes(data, steps=1, chunk_size=1, threshold=10, cp_isolation=candidates).best()
    # An odd NUL further on is a slip in somebody's name.
    if match is None or "\0" in str(match)[:16] or str(match).count("\0", 0, 4096) > 8:
        return None
    return str(match), match.encoding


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
    # Cut at its commas, a roster's data cell would pass for a row of headers.
    named = ([cell for cell in row if '":' not in cell] for row in rows)
    headers = max((sum(map(is_known_header, row)) for row in named), default=0)
    return headers, max(Counter(map(len, rows)).values(), default=0)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    lines, start = _lines(text), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for number, record in enumerate(reader, 1):
        # A quotation mark that is left open swallows other rows.
        if reader.line_num > start + 1:
            spanned = lines[start : reader.line_num]
            try:
                next(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            except csv.Error as error:
                raise Invalid(
                    f"Row {number} opens a quotation mark and never closes it."
                ) from error
        elif '"' in lines[start] and not any(record[MAX_COLUMNS:]):
            record = _cells(lines[start].rstrip("\n"), separator)
        start = reader.line_num
        yield record


def _cells(line: str, separator: str) -> list[str]:
    """Only marks around a whole cell are CSV's own. The csv module also eats those of "Red" Tom."""
    end = re.escape(separator)
    # The second form is a quoted cell whose inner marks nobody doubled.
    quoted = rf'"((?:[^"]|"")*+)" *+|"(?=[^"{end}]*+{end})(.{{0,500}}?)" *+'
    cells = re.finditer(rf"(?:^|{end}) *+(?:{quoted}|([^{end}]*+))(?={end}|$)", f" {line}")
    return [cell[3] or (cell[1] or cell[2] or "").replace('""', '"') for cell in cells]
