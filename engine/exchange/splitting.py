"""Finding the tables of a sheet, which may lie one under another or side by side."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.core.money import COINS
from engine.exchange.grid import Grid, SheetRow, find_start, with_headers_on_top
from engine.exchange.headers import HEADERS, Header, is_known_header, read_header
from engine.exchange.limits import MAX_TABLES

_NAMES = {*HEADERS["name"], *HEADERS["item"], *HEADERS["proficiency"]}
_PRICES = set(HEADERS["price"])


def tables_in(sheet: Grid) -> tuple[Grid, ...]:
    found: list[Grid] = []
    waiting = [with_headers_on_top(sheet)]
    while waiting:
        grid = waiting.pop()
        for split in (_parted_by_empty_columns, _stacked, _adjoining):
            if not grid.turned and len(parts := split(grid)) > 1:
                waiting += reversed(parts)
                break
        else:
            found.append(grid)
        if len(found) + len(waiting) > MAX_TABLES:
            raise Invalid(f"A sheet can hold {MAX_TABLES} tables at most. Split it into parts.")
    return tuple(found)


def _headers(grid: Grid) -> list[Header]:
    start = find_start(grid)
    return [read_header(text) for text in grid.rows[start - 1].cells] if start else []


def _between(grid: Grid, left: int, right: int | None) -> Grid:
    rows = (SheetRow.of(row.number, row.cells[left:right]) for row in grid.rows)
    return replace(grid, rows=tuple(row for row in rows if row.cells), left=grid.left + left)


def _cut_at(grid: Grid, columns: Sequence[int]) -> list[Grid]:
    if not columns:
        return [grid]
    return [_between(grid, *edges) for edges in zip((0, *columns), (*columns, None), strict=True)]


def _starts_again(before: Sequence[Header], after: Sequence[Header]) -> bool:
    """Whether these headers begin a table like the one before, and do not just go on with it."""
    first, second = ([each.name for each in row if each != Header("")] for row in (before, after))
    if len(first) < 2 or len(second) < 2:
        return False
    priced = _PRICES.intersection(first[1:]) and _PRICES.intersection(second[1:])
    return first[0] == second[0] or bool(priced and second[0] not in _PRICES)


def _parted_by_empty_columns(grid: Grid) -> list[Grid]:
    used = sorted({place for row in grid.rows for place, text in enumerate(row.cells) if text})
    edges = [after for before, after in pairwise(used) if after > before + 1]
    if not edges:
        return [grid]
    first, *others = map(_headers, _cut_at(grid, edges))
    return _cut_at(grid, [e for e, h in zip(edges, others, strict=True) if _starts_again(first, h)])


def _adjoining(grid: Grid) -> list[Grid]:
    """With no empty column between, only a header of names can start a table."""
    headers, edges = _headers(grid), [0]
    for place, header in enumerate(headers):
        before, after = headers[edges[-1] : place], headers[place:]
        shared = {each.name for each in before} & {each.name for each in after[1:]} - {header.name}
        if header.name in _NAMES and shared and _starts_again(before, after):
            edges.append(place)
    return _cut_at(grid, edges[1:])


def _stacked(grid: Grid) -> list[Grid]:
    if not (start := find_start(grid)):
        return [grid]
    rows, usual = grid.rows, grid.rows[start - 1]
    edges, header, has_records = [0], None, False
    for place, row in enumerate(rows):
        apart = place == 0 or _follows_gap(rows, place) or len(rows[place - 1].cells) == 1
        if row is not usual and not _is_header(row, header or usual, apart=apart):
            has_records |= header is not None and len(row.cells) > 1
            continue
        if header and has_records and _headers_of(row) != _headers_of(header):
            titled = len(rows[place - 1].cells) == 1 and _follows_gap(rows, place - 1)
            edges.append(place - titled)
            has_records = False
        header = row
    # Headers with nothing under them are no table.
    if len(edges) > 1 and not has_records:
        edges.pop()
    return [replace(grid, rows=rows[top:end]) for top, end in pairwise((*edges, len(rows)))]


def _follows_gap(rows: Sequence[SheetRow], place: int) -> bool:
    return rows[place].number > rows[place - 1].number + 1


def _headers_of(row: SheetRow) -> list[Header]:
    return list(map(read_header, row.cells))


def _is_header(row: SheetRow, above: SheetRow, *, apart: bool) -> bool:
    """A record can hold words such as Shield or NPC too, so it takes more than a known word."""
    if len(row.cells) < 2 or any(text[:1].isdigit() for text in row.cells):
        return False
    headers, earlier = _headers_of(row), _headers_of(above)
    first = next(each for each, text in zip(headers, row.cells, strict=True) if text)
    if any(each.name in _PRICES for each in headers):
        return apart or first.name in _NAMES or any(each.name in _PRICES for each in earlier)
    if any(not each.name and each.unit in COINS for each in headers):
        has_coins = any(each.name in HEADERS["coin"] for each in earlier)
        return not has_coins and (first.name in _NAMES or any(e.unit in COINS for e in earlier))
    shared = any(each.name and each in earlier for each in headers)
    known = sum(map(is_known_header, row.cells))
    return first.name in _NAMES and known > 1 and (apart or shared)
