"""Files, told apart by their contents whatever their names."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from engine.core.errors import Invalid
from engine.exchange.adventure_file import AdventureFile, is_adventure_file, read_adventure
from engine.exchange.character_file import CharacterFile, is_character_file, read_characters
from engine.exchange.delimited import ENCODINGS, decoded, text_grid
from engine.exchange.grid import Grid
from engine.exchange.limits import check_size
from engine.exchange.splitting import tables_in
from engine.exchange.stat_blocks.reading import StatBlocks, read_stat_blocks
from engine.exchange.stat_blocks.recognising import could_be_rows, is_spreadsheet, with_tabs
from engine.exchange.workbook import is_archive, is_workbook, workbook_grids
from engine.format import codec
from engine.state.campaign import Campaign
from engine.storage.atomic import write_atomically
from engine.storage.reading import read_file
from engine.storage.recovery import read_latest

_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*(?:["}]|$)')
_DOCUMENT = re.compile(r"\s*(?:<[?!]|<(?:html|root|svg)\b|%PDF-|\{\\rtf)", re.IGNORECASE)
_FOREIGN = (
    "It is not a kind of file that Oakheart reads. It reads its own campaigns, adventures and "
    "character files, stat blocks as text, and spreadsheets saved as CSV, TSV, XLSX, XLS or ODS."
)
_OTHER_TEXT = (
    "It has no stat block, such as “Orc: AC 6; HD 1; Dmg 1-8”, and no row of headers, "
    "such as Name, Class or Price."
)


class Spreadsheet(Struct, frozen=True):
    """The tables of each sheet. A text file keeps its `data`, to be read in another encoding."""

    sheets: tuple[tuple[Grid, ...], ...]
    data: bytes = b""
    encoding: str = ""

    @property
    def remarks(self) -> list[str]:
        """Only Unicode says what it is. Any other encoding is a guess."""
        if not self.encoding or self.encoding.startswith("utf"):
            return []
        return [f"The text is read as {ENCODINGS[self.encoding]}, so check its accented letters."]

    def read_as(self, encoding: str) -> "Spreadsheet":
        if (found := decoded(self.data, encoding)) is None:
            raise Invalid(f"It cannot be read as {ENCODINGS[encoding]}. Choose another encoding.")
        return _spreadsheet(
            [text_grid(_unfenced(found[0]), self.sheets[0][0].name)], self.data, encoding
        )


Contents = Campaign | AdventureFile | CharacterFile | Spreadsheet | StatBlocks


def read_any(path: Path) -> Contents:
    """Raises Invalid with the cause. The caller names the file."""
    data = read_latest(path)
    if _JSON.match(data):
        return _read_json(data)
    if is_archive(data) and not is_workbook(data):
        raise Invalid(_FOREIGN)
    check_size(len(data))
    if is_archive(data):
        return _spreadsheet(workbook_grids(data))
    if (found := decoded(data)) is None:
        raise Invalid(_FOREIGN)
    text, encoding = found
    if path.suffix.lower() == ".json" and text.strip():
        return _read_json(_unfenced(text).encode())
    return _read_text(text, path.stem, data, encoding)


def read_pasted(text: str) -> Contents:
    check_size(len(text))
    return _read_text(text.encode(errors="replace").decode(), "")


def _read_text(text: str, name: str, data: bytes = b"", encoding: str = "") -> Contents:
    text = _unfenced(text)
    if _JSON.match(text[:1000].encode()):
        return _read_json(text.encode())
    is_document = _DOCUMENT.match(text)
    if is_document or not is_spreadsheet(text):
        if blocks := read_stat_blocks(with_tabs(text), name):
            return blocks
        if is_document or not could_be_rows(text):
            raise Invalid(_FOREIGN if is_document else _OTHER_TEXT)
    return _spreadsheet([text_grid(text, name)], data, encoding)


def _unfenced(text: str) -> str:
    """Chat programs put three backticks around such text. Lines keep their numbers."""
    fence = re.match(r"\s*```\w*", text)
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def _read_json(data: bytes) -> Campaign | AdventureFile | CharacterFile:
    if is_adventure_file(data):
        return read_adventure(data)
    if is_character_file(data):
        return read_characters(data)
    if b'"format_version"' not in data:
        raise Invalid(_FOREIGN)
    return codec.decode(data)


def _spreadsheet(grids: list[Grid], data: bytes = b"", encoding: str = "") -> Spreadsheet:
    if not (sheets := tuple(tables_in(grid) for grid in grids if grid.rows)):
        raise Invalid("It is empty.")
    return Spreadsheet(sheets, data, encoding)


def write_export(path: Path, data: bytes) -> None:
    """A campaign is never written over: one wrong click in a file dialog must not cost it."""
    present = b""
    with suppress(Invalid):
        present = read_file(path)
    is_export = is_character_file(present) or is_adventure_file(present)
    if _JSON.match(present) and b'"format_version"' in present and not is_export:
        raise Invalid("That file is a campaign. Choose another name.")
    write_atomically(path, data)
