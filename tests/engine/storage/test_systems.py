"""Names and files on Windows and macOS."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unicodedata import normalize

import pytest

from engine.core.errors import Invalid
from engine.storage.atomic import write_atomically
from engine.storage.library import Library
from engine.storage.names import real, safe_stem
from engine.storage.reading import cause_of, read_file
from tests.systems import on_windows


@pytest.mark.parametrize("name", ["कहानी", "เรื่อง", "שָׁלוֹם", normalize("NFD", "Épée")])
def test_a_file_name_keeps_its_combining_marks(name):
    assert safe_stem(f"{name}/2") == f"{name} 2"


def test_such_a_file_keeps_the_backups_that_version_1_made(tmp_path):
    library = Library(tmp_path)
    assert library.backups_of(library.campaigns / "कहानी.json").name.startswith("कह न-")


def test_two_spellings_are_one_path_only_if_they_are_one_file(tmp_path):
    path = tmp_path / "Games" / "Épée.json"
    path.parent.mkdir()
    path.touch()
    for other in (tmp_path / "GAMES" / "épée.JSON", Path(normalize("NFD", str(path)))):
        assert (str(real(other)) == str(real(path))) is other.exists()


def test_a_disk_that_ignores_case_gives_the_listed_spelling(tmp_path, monkeypatch):
    (tmp_path / "Épée.json").touch()
    monkeypatch.setattr(Path, "exists", lambda _: True)
    assert real(tmp_path / normalize("NFD", "éPÉE.json")).name == "Épée.json"


def test_a_mac_flushes_the_drive_before_the_old_file_is_replaced(tmp_path, monkeypatch):
    path, flushed = tmp_path / "night.json", []

    def flush(descriptor, command):
        flushed.append((command, os.fstat(descriptor).st_size, path.exists()))

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=flush, F_FULLFSYNC=51))
    write_atomically(path, b"new")
    assert flushed[0] == (51, 3, False)


@on_windows
def test_a_file_that_another_program_holds_is_not_called_read_only(tmp_path):
    import _winapi

    path = tmp_path / "prices.csv"
    path.write_text("Item")
    held = _winapi.CreateFile(str(path), _winapi.GENERIC_WRITE, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        with pytest.raises(Invalid, match="Another program"):
            read_file(path)
        with pytest.raises(PermissionError) as refused:
            write_atomically(path, b"new")
        assert cause_of(refused.value).startswith("Another program")
    finally:
        _winapi.CloseHandle(held)
    assert [*tmp_path.iterdir()] == [path]
    assert path.read_text() == "Item"
