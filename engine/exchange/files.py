"""Files, told apart by their contents whatever their names."""

import re
from contextlib import suppress
from pathlib import Path

from engine.core.errors import Invalid
from engine.exchange.character_file import CharacterFile, is_character_file, read_characters
from engine.exchange.delimited import decoded, text_grid
from engine.exchange.grid import Grid, upright
from engine.exchange.limits import check_size
from engine.exchange.workbook import is_workbook, workbook_grids
from engine.format import codec
from engine.state.campaign import Campaign
from engine.storage.atomic import write_atomically
from engine.storage.reading import read_file
from engine.storage.recovery import read_latest

Contents = Campaign | CharacterFile | list[Grid]

_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*(?:["}]|$)')


def read_any(path: Path) -> Contents:
    """Raises Invalid with the cause. The caller names the file."""
    data = read_latest(path)
    is_book = is_workbook(data)
    if not is_book and (_JSON.match(data) or path.suffix.lower() == ".json"):
        return _read_json(data)
    check_size(len(data))
    return _with_rows(workbook_grids(data) if is_book else [text_grid(decoded(data), path.stem)])


def read_pasted(text: str) -> Contents:
    check_size(len(text))
    data = text.encode(errors="replace")
    return _read_json(data) if _JSON.match(data) else _with_rows([text_grid(data.decode(), "")])


def _read_json(data: bytes) -> Campaign | CharacterFile:
    return read_characters(data) if is_character_file(data) else codec.decode(data)


def _with_rows(grids: list[Grid]) -> list[Grid]:
    if not (used := [upright(grid) for grid in grids if grid.rows]):
        raise Invalid("It is empty.")
    return used


def write_export(path: Path, data: bytes) -> None:
    """A campaign is never written over: one wrong click in a file dialog must not cost it."""
    present = b""
    with suppress(Invalid):
        present = read_file(path)
    if _JSON.match(present) and b'"format_version"' in present and not is_character_file(present):
        raise Invalid("That file is a campaign. Choose another name.")
    write_atomically(path, data)
