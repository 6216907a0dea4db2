"""What calamine cannot survive or does not report, found in a workbook's own XML."""

import io
import re
import zipfile
from xml.etree.ElementTree import fromstring

from msgspec import Struct

from engine.core.errors import Invalid
from engine.exchange.cells import NOT_CALCULATED
from engine.exchange.limits import MAX_UNPACKED_BYTES, MEGABYTE, check_reach

# The first and the last cell, each as its row and column from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]

_XLSX_CELL = re.compile(
    rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>/]*>\s*'
    rb"(<(?:\w+:)?f\b(?:[^<>]*/>|[^<]*</[\w:]+>))?\s*(?:<(?:\w+:)?v(?: [^<>/]*)?>([^<]*))?"
)
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([ />][^<>]*)")
# Calamine panics on a date that lies this many days before 1900.
_EARLIEST_DATE = -1e11


class SheetExtras(Struct):
    """`errors` has text for cells that calamine shows as empty. It knows the merges, but in ODS."""

    errors: dict[tuple[int, int], str] = {}
    merges: list[Merge] | None = None


def read_extras(data: bytes) -> list[SheetExtras]:
    """In the order of the sheets. Refuses a far-off cell, since calamine fills in all before it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise Invalid(
                f"A workbook can unpack to {MAX_UNPACKED_BYTES // MEGABYTE} MB at most. "
                "Save only the sheet that you need."
            )
        names = archive.namelist()
        if "content.xml" in names:
            return _of_ods(archive.read("content.xml"))
        found = {
            name.rpartition("/")[2]: _of_xlsx(archive.read(name))
            for name in names
            if "worksheets/" in name and name.endswith(".xml")
        }
        return [found.get(name, SheetExtras()) for name in _sheet_files(archive)] if found else []


def _sheet_files(archive: zipfile.ZipFile) -> list[str]:
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): link.get("Target", "").rpartition("/")[2] for link in links}
    return [
        next((files.get(link, "") for key, link in sheet.items() if key.endswith("}id")), "")
        for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    ]


def _of_xlsx(xml: bytes) -> SheetExtras:
    extras = SheetExtras()
    for cell in _XLSX_CELL.finditer(xml):
        letters, row, formula, value = cell.groups(b"")
        column = 0
        for letter in letters:
            column = column * 26 + letter - ord("A") + 1
        check_reach(int(row), column)
        if formula and not value and not re.search(rb't="(?:str|inlineStr)"', cell[0]):
            extras.errors[int(row) - 1, column - 1] = NOT_CALCULATED
        elif re.fullmatch(rb"-[\d.]+(?:[eE]\+?\d+)?", value) and float(value) < _EARLIEST_DATE:
            raise Invalid(
                f"Cell {(letters + row).decode()} holds {value[:20].decode()}, which is no "
                "possible date or number. Correct or empty that cell."
            )
    return extras


def _of_ods(xml: bytes) -> list[SheetExtras]:
    sheets: list[SheetExtras] = []
    merges: list[Merge] = []
    row = column = 0
    for tag in _ODS_TAG.finditer(xml):
        kind, attributes = tag.groups()
        if kind == b"table":
            row, merges = 0, []
            sheets.append(SheetExtras(merges=merges))
        elif kind == b"table-row":
            row, column = row + _number(b"repeated", attributes), 0
        else:
            column += _number(b"repeated", attributes)
            has_value = b"value-type" in attributes
            if has_value or b":formula=" in attributes:
                check_reach(row, column)
                if not has_value or b'value-type="error"' in attributes:
                    sheets[-1].errors[row - 1, column - 1] = (
                        "#ERROR!" if has_value else NOT_CALCULATED
                    )
                if b"-spanned" in attributes:
                    down, across = (
                        _number(way, attributes) for way in (b"rows-spanned", b"columns-spanned")
                    )
                    merges.append(((row - 1, column - 1), (row + down - 2, column + across - 2)))
    return sheets


def _number(name: bytes, attributes: bytes) -> int:
    return int(found[1]) if (found := re.search(name + rb'="(\d{1,12})"', attributes)) else 1
