"""Reading the sheets of XLSX, ODS and XLS workbooks."""

import io
import zipfile
import zlib
from collections.abc import Iterable
from datetime import date, datetime, time

from engine.core.errors import Invalid
from engine.exchange.cells import exact
from engine.exchange.grid import Grid, filled_rows, with_headers_on_top
from engine.exchange.workbook_xml import Merge, SheetExtras, read_extras

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OLD_STREAMS = [name.encode("utf-16-le") for name in ("Workbook", "Book", "EncryptedPackage")]
_BAD_ARCHIVE = (
    *(zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError),
    *(ArithmeticError, LookupError, SyntaxError),
)
_DAMAGED = (
    "This workbook cannot be read: it is damaged or has a password. "
    "Save it again as XLSX, ODS or CSV."
)


def is_archive(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def is_workbook(data: bytes) -> bool:
    """An archive that cannot be opened counts as one, so that it is called damaged."""
    if data.startswith(_OLD_OFFICE):
        return any(name in data for name in _OLD_STREAMS)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "mimetype" in archive.namelist():
                with archive.open("mimetype") as kind:
                    return b"spreadsheet" in kind.read(100)
            return any(name.startswith("xl/") for name in archive.namelist())
    except _BAD_ARCHIVE:
        return True


def workbook_grids(data: bytes) -> list[Grid]:
    """The sheets that are not hidden."""
    from python_calamine import CalamineError

    try:
        return _grids(data)
    except Invalid:
        raise
    except (CalamineError, *_BAD_ARCHIVE) as error:
        raise Invalid(_DAMAGED) from error
    except BaseException as error:
        # A panic in calamine's Rust is no Exception, and its class cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise Invalid(_DAMAGED) from error


def _grids(data: bytes) -> list[Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    extras = read_extras(data) if data.startswith(_ZIP) else []
    book, grids = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
    for place, about in enumerate(book.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        extra = extras[place] if place < len(extras) else SheetExtras()
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=extra.merges is None)
        cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        lines = [[_text(cell) for cell in line] for line in cells]
        for (row, column), text in extra.errors.items():
            lines += ([] for _ in range(row + 1 - len(lines)))
            lines[row] += [""] * (column + 1 - len(lines[row]))
            lines[row][column] = text
        merges = sheet.merged_cell_ranges if extra.merges is None else extra.merges
        grids.append(_merged(about.name, lines, merges or []))
    return grids


def _merged(name: str, lines: list[list[str]], merges: list[Merge]) -> Grid:
    """A merged cell counts for every record that it covers, but once for each."""
    if merges and with_headers_on_top(Grid(name, filled_rows(lines))).turned:
        spans = (
            [(top, c) for c in _up_to(left, right, lines[top])]
            for (top, left), (_, right) in merges
            if left and top < len(lines)
        )
    else:
        spans = (
            [(r, left) for r in _up_to(top, bottom, lines)] for (top, left), (bottom, _) in merges
        )
    _fill(lines, spans)
    return Grid(name, filled_rows(lines))


def _up_to(first: int, last: int, items: list[str] | list[list[str]]) -> range:
    return range(first, min(last + 1, len(items)))


def _fill(lines: list[list[str]], spans: Iterable[list[tuple[int, int]]]) -> None:
    covered: set[tuple[int, int]] = set()
    for span in spans:
        if not covered.isdisjoint(span):
            raise Invalid(_DAMAGED)
        covered.update(span)
        inside = [(row, column) for row, column in span if column < len(lines[row])]
        for row, column in inside[1:]:
            lines[row][column] = lines[inside[0][0]][inside[0][1]]


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.replace("\r\n", "\n")
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return exact(f"{cell:.15g}")
    if isinstance(cell, datetime) and cell.time() == time():
        return date.isoformat(cell)
    # A cell in error has its text, such as #REF!, as its value.
    return str(getattr(cell, "value", cell))
