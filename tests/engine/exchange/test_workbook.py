import zipfile

import pytest
from openpyxl import load_workbook

from engine.core.errors import Invalid
from engine.exchange import workbook_xml
from engine.exchange.describe import describe
from tests.engine.exchange.sheets import column, save_ods, save_xlsx

GUARDS = [["Name", "Kind", "Str"], ["A", "NPC", 9], ["B", "", 10], ["C", "", 11], ["D", "PC", 12]]


def workbook(tmp_path, rows, change):
    book = load_workbook(path := save_xlsx(tmp_path / "a.xlsx", Cover=[["Read me"]], Data=rows))
    change(book["Data"])
    book.save(path)
    return path


def test_a_merged_cell_covers_its_rows(tmp_path):
    found = describe(workbook(tmp_path, GUARDS, lambda sheet: sheet.merge_cells("B2:B4")))
    assert column(found, "kind") == ["npc", "npc", "npc", "player"]


def test_a_merged_cell_covers_its_rows_in_ods(tmp_path):
    with zipfile.ZipFile(save_ods(tmp_path / "a.ods", GUARDS)) as plain:
        parts = {name: plain.read(name) for name in plain.namelist()}
    cell = b"><text:p>NPC"
    parts["content.xml"] = parts["content.xml"].replace(
        cell, b' table:number-rows-spanned="3"' + cell
    )
    with zipfile.ZipFile(tmp_path / "b.ods", "w") as merged:
        for name, data in parts.items():
            merged.writestr(name, data)
    assert column(describe(tmp_path / "b.ods"), "kind") == ["npc", "npc", "npc", "player"]


def test_a_merged_cell_covers_its_columns_only_when_they_are_the_characters(tmp_path):
    turned = [*zip(*GUARDS, strict=True)]
    found = describe(workbook(tmp_path, turned, lambda sheet: sheet.merge_cells("B2:D2")))
    assert column(found, "kind") == ["npc", "npc", "npc", "player"]
    goods = [["Item", "GP", "SP"], ["Rope", 2]]
    found = describe(workbook(tmp_path, goods, lambda sheet: sheet.merge_cells("B2:C2")))
    assert column(found, "price_cp") == [200]


def test_errors_and_formulas_without_a_result_are_remarked_on(tmp_path):
    rows = [["Name", "Str", "HP"], ["A", "#REF!", "=1+2"]]
    error, formula = describe(workbook(tmp_path, rows, lambda sheet: None))["remarks"][:2]
    assert "Str: The spreadsheet shows the error #REF!" in error
    assert "HP: Its formula has no saved result" in formula


def test_an_absurd_date_is_refused(tmp_path, monkeypatch):
    def as_date(sheet):
        sheet["B2"].number_format = "yyyy-mm-dd"

    path = workbook(tmp_path, [["Name", "Level"], ["A", -1e12]], as_date)
    with pytest.raises(Invalid, match="Cell B2"):
        describe(path)
    # An XLS file has no XML to look at first, so there calamine does panic.
    monkeypatch.setattr(workbook_xml, "_EARLIEST_DATE", -1e99)
    with pytest.raises(Invalid, match="damaged"):
        describe(path)
