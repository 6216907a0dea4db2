"""Reading the sheets of XLSX, ODS and XLS workbooks."""

import io
import re
import zipfile
import zlib
from datetime import date, datetime, time

from engine.core.errors import Invalid
from engine.exchange.cells import exact
from engine.exchange.grid import Grid, filled_rows
from engine.exchange.limits import MAX_UNPACKED_BYTES, MEGABYTE, check_reach

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>/]*>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([ />][^<>]*)")
_ODS_REPEAT = re.compile(rb'-repeated="(\d{1,12})"')
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError)
_DAMAGED = (
    "This workbook cannot be read: it is damaged, has a password or is not a spreadsheet. "
    "Save it again as XLSX, ODS or CSV."
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def workbook_grids(data: bytes) -> list[Grid]:
    """The sheets that are not hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if data.startswith(_ZIP):
            _check_extent(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = []
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                lines = cells.to_python(skip_empty_area=False)
                rows = filled_rows([_text(cell) for cell in line] for line in lines)
                grids.append(Grid(sheet.name, rows))
    except Invalid:
        raise
    except (CalamineError, *_BAD_ARCHIVE) as error:
        raise Invalid(_DAMAGED) from error
    return grids


def _check_extent(data: bytes) -> None:
    """Calamine fills in the whole rectangle, so one stray far-off cell would exhaust memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise Invalid(
                f"A workbook can unpack to {MAX_UNPACKED_BYTES // MEGABYTE} MB at most. "
                "Save only the sheet that you need."
            )
        for part in parts:
            if part.filename == "content.xml":
                _check_ods(archive.read(part))
            elif "worksheets/" in part.filename:
                _check_xlsx(archive.read(part))


def _check_xlsx(xml: bytes) -> None:
    for cell in _XLSX_CELL.finditer(xml):
        column = 0
        for letter in cell[1]:
            column = column * 26 + letter - ord("A") + 1
        check_reach(int(cell[2]), column)


def _check_ods(xml: bytes) -> None:
    row = column = 0
    for tag in _ODS_TAG.finditer(xml):
        repeat = int(found[1]) if (found := _ODS_REPEAT.search(tag[2])) else 1
        if tag[1] == b"table":
            row = 0
        elif tag[1] == b"table-row":
            row, column = row + repeat, 0
        else:
            column += repeat
            if b"value-type" in tag[2]:
                check_reach(row, column)


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.replace("\r\n", "\n")
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return exact(f"{cell:.15g}")
    if isinstance(cell, datetime) and cell.time() == time():
        return date.isoformat(cell)
    return str(cell)
