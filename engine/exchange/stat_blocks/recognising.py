"""Telling stat blocks from a spreadsheet's rows, and both from other text."""

import re
from itertools import islice

from engine.exchange.delimited import text_grid
from engine.exchange.fields import NAME_KEYS
from engine.exchange.grid import TOP_ROWS
from engine.exchange.headers import HEADERS, is_known_header, read_header

_SAMPLE = 20_000


def _rows(text: str) -> list[list[str]]:
    lines = islice(filter(str.strip, text[:_SAMPLE].splitlines()), TOP_ROWS)
    return [[cell.strip(' "\ufeff') for cell in re.split("[\t,;|]", line)] for line in lines]


def _header(cell: str) -> str:
    """Empty unless it is a known header alone, which `HIT DICE: 3` is not."""
    has_figure = re.search(r"(?i)(?<!thac)\d", cell[:100])
    return read_header(cell).name if is_known_header(cell) and not has_figure else ""


def is_spreadsheet(text: str) -> bool:
    """Whether it has a spreadsheet's headers, whatever stat blocks its cells may hold.

    A table with hit dice is stat blocks if it has markup, no names or labels down the side.
    """
    rows = _rows(text)
    for row in rows:
        names = set(map(_header, row)) - {""}
        is_named = any(names.intersection(HEADERS[key]) for key in NAME_KEYS)
        if len(names) + is_named > 2 and not any(
            cell[:1].isdigit() or cell[-1:] == ":" for cell in row
        ):
            is_marked_up = re.search(r"(?m)^\|? ?:?--+:? ?\||^\{\|", text[:_SAMPLE])
            return names.isdisjoint(HEADERS["hit_dice"]) or (is_named and not is_marked_up)
    side = {_header(row[0]) for row in rows if len(row) > 1} - {""}
    return len(side) > 2 and side.isdisjoint(HEADERS["hit_dice"])


def with_tabs(text: str) -> str:
    """A block that was saved as CSV, with its labels down the side, gets tabs between its cells."""
    firsts = re.findall(r'(?m)^"?([^\t,;"\n]{2,30})(?:"?[,;]|"\t)', text[:_SAMPLE])
    if len(side := set(map(_header, firsts)) - {""}) < 3 or side.isdisjoint(HEADERS["hit_dice"]):
        return text
    rows = text_grid(text, "").rows
    return "\n".join("\t".join(" ".join(cell.split()) for cell in row.cells) for row in rows)


def could_be_rows(text: str) -> bool:
    """Whether the user could still say what its columns are."""
    rows = _rows(text)
    if "\t" in text[:_SAMPLE] or any(any(map(_header, row)) for row in rows):
        return True
    return not rows or (len(rows) > 1 and len(rows[0]) > 1 and len(set(map(len, rows))) == 1)
