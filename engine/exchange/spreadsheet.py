"""Turning a sheet's rows into characters, prices or proficiencies."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from hashlib import blake2s
from typing import Any

from msgspec.structs import replace

from engine.adnd.sheet.classes import class_text
from engine.core.errors import Invalid
from engine.core.phrases import letters_of, quoted
from engine.exchange import cells
from engine.exchange.character_file import CharacterFile
from engine.exchange.delivery import Arrival, Delivery, Holds, Names, Skipped, line_key
from engine.exchange.fields import KEPT, MONEY_KEYS, NAME_KEYS
from engine.exchange.filling import with_row
from engine.exchange.grid import Grid, Row
from engine.exchange.headers import VITAL_KEYS, read_header
from engine.exchange.layout import STEM_HEADERS, Layout, sample, titles
from engine.exchange.limits import check_count
from engine.exchange.rows import RowReader
from engine.state.character import Character, Kind, ProficiencyKind
from engine.state.crafting import Price
from engine.state.record import new_id

_RULE = re.compile(r"[-=:]{3,}")
_KINDS = {Holds.PLAYERS: Kind.PLAYER, Holds.NPCS: Kind.NPC, Holds.CREATURES: Kind.CREATURE}
_STEMS = {Holds.PLAYERS: "Character", Holds.NPCS: "NPC", Holds.CREATURES: "Creature"}


def _check(grid: Grid, layout: Layout) -> None:
    """Refuse a layout that no row could be read by."""
    names = titles(grid, layout.start)
    if not grid.rows[layout.start :]:
        raise Invalid("There are headers, but no rows under them." if grid.rows else "It is empty.")
    check_count(len(grid.rows) - layout.start)
    if not layout.start and all(field is KEPT for field in layout.columns):
        raise Invalid("No row of headers was found, such as Name, Class, Body, Price or Slots.")
    if layout.place_of(*NAME_KEYS) is None and (
        layout.holds.is_list or layout.place_of(*VITAL_KEYS, "character_class") is None
    ):
        raise Invalid("No column holds the names. One should be headed Name.")
    if layout.holds is Holds.PRICES and layout.place_of("price") is None:
        raise Invalid("No column holds the prices. One should be headed Price.")
    for place, field in enumerate(layout.columns):
        if field.key in MONEY_KEYS and not field.unit and layout.place_of("coin") is None:
            texts = [text for text in sample(grid, layout.start, place) if text.strip("0.,")]
            if texts and all(map(cells.BARE_NUMBER.fullmatch, texts)):
                raise Invalid(
                    f"The column {quoted(names[place])} names no coin, so {texts[0][:12]} could be "
                    f"gp, sp or cp. A header such as {names[place][:30]} (gp) settles it."
                )


def _remarks(grid: Grid, layout: Layout) -> list[str]:
    """The guesses that someone should check."""
    remarks = ["The headers run down the side, so each column is read as a row."] * grid.turned
    for title, field in zip(titles(grid, layout.start), layout.columns, strict=True):
        if field.key == "abilities":
            remarks.append(f"{quoted(title)} is read in the order {field.title}.")
        elif field.key == "height_in" and field.unit and not read_header(title).unit:
            remarks.append(f"{quoted(title)} is read as {field.title.lower()}.")
    if layout.place_of(*NAME_KEYS) is None:
        remarks.append("No column holds names, so the rows are numbered.")
    return remarks


class _Reading:
    """One pass over the rows, which remembers the names and ids that earlier rows took."""

    def __init__(self, grid: Grid, layout: Layout) -> None:
        self._grid, self._layout, self._rows = grid, layout, RowReader(grid, layout)
        self._header = grid.rows[layout.start - 1] if layout.start else None
        self._header_words = self._header and [*map(str.casefold, self._header.cells)]
        self._name_place = layout.place_of(*NAME_KEYS)
        headers = [read_header(title).name for title in self._rows.titles]
        self._stem_places = [place for place, name in enumerate(headers) if name in STEM_HEADERS]
        self._first_rows: dict[Hashable, int] = {}
        self._names, self._ids, self._contents = Names(), set[str](), Counter[str]()
        body = grid.rows[layout.start :]
        self._mostly_full = sum(len(row.cells) > 1 for row in body) > len(body) / 2
        if self._name_place is not None:
            # A second Guard must not take the name of a Guard 2 further down.
            self._spare = Names(" ".join(row.at(self._name_place).split()) for row in body)
        width = len(self._header.cells) if self._header and grid.separator else len(headers)
        # If most rows run past the headers, that is a column without one, and no accident.
        overflowing = sum(len(row.cells) > width for row in body) > len(body) / 2
        self._width = len(headers) if overflowing else width

    def arrival(self, row: Row) -> Arrival:
        self._refuse_non_record(row)
        values, remarks = self._rows.read(row)
        name = next((values.pop(key) for key in NAME_KEYS if key in values), "")
        if not name and (self._name_place is not None or not values.keys() - {"kept", "notes"}):
            raise Invalid("It has no name.")
        if not self._layout.holds.is_list:
            return self._character(row, name, values, remarks)
        if self._layout.holds is Holds.PRICES and "price" not in values:
            raise Invalid("It has no price.")
        blank = Price(name, 0) if "price" in values else ProficiencyKind(name)
        first = self._first_rows.setdefault(line_key(blank), row.number)
        if first != row.number:
            raise Invalid(f"Row {first} already gives {quoted(name)}.")
        return Arrival(with_row(blank, values), row.number, values, remarks=tuple(remarks))

    def skipped(self, row: Row, cause: str) -> Skipped:
        name = row.at(self._name_place or 0) or next(filter(None, row.cells))
        filled_in = [pair for pair in zip(self._rows.titles, row.cells, strict=False) if pair[1]]
        return Skipped(row.number, " ".join(name[:80].split()), cause, tuple(filled_in))

    def _refuse_non_record(self, row: Row) -> None:
        if [*map(str.casefold, row.cells)] == self._header_words:
            raise Invalid("It repeats the headers.")
        if all(map(_RULE.fullmatch, filter(None, row.cells))):
            raise Invalid("It is only a ruled line.")
        if len(row.cells) > self._width:
            raise Invalid(
                f"It has {len(row.cells)} cells under {self._width} headers. Text that holds "
                "the separator needs quotation marks around it."
            )
        if len(row.cells) == 1 and self._mostly_full and self._layout.holds is not Holds.PRICES:
            raise Invalid("Only its first cell is filled in, like a heading or a comment.")
        if cells.is_total(row.cells):
            raise Invalid("It sums up other rows.")

    def _character(
        self, row: Row, name: str, values: dict[str, Any], remarks: list[str]
    ) -> Arrival:
        holds, stem = self._layout.holds, ""
        sheet = with_row(Character("-", "-", _KINDS[holds]), values)
        assert isinstance(sheet, Character)
        sheet_data: CharacterFile | None = values.get("sheet_data")
        sheet_id = sheet_data.exported_characters[0].id if sheet_data else new_id()
        if not name:
            stems = (
                *(row.at(place).strip(" :.,") for place in self._stem_places),
                class_text(sheet),
            )
            stem = " ".join(next(filter(None, stems), _STEMS[holds]).split())
            name, sheet_id = self._names.numbered(stem), self._content_id(row)
        elif name in self._names:
            remarks.append(f"An earlier row is also called {quoted(name)}.")
            name = self._spare.numbered(name, first=2)
        else:
            self._names.free(name)
        # A row that was copied in the spreadsheet carries its original's id.
        sheet_id = new_id() if sheet_id in self._ids else sheet_id
        self._ids.add(sheet_id)
        return Arrival(
            replace(sheet, id=sheet_id, name=name), row.number, values, stem, tuple(remarks)
        )

    def _content_id(self, row: Row) -> str:
        """With no name to go by, a row is known again by what it says."""
        content = "\t".join(sorted(map(letters_of, filter(None, row.cells))))
        self._contents[content] += 1
        return blake2s(f"{content}{self._contents[content]}".encode(), digest_size=6).hexdigest()


def read_sheet(
    grid: Grid, layout: Layout, cancelled: Callable[[], bool] = lambda: False
) -> Delivery:
    """A bad row is skipped with its cause. A layout that suits no row raises Invalid."""
    _check(grid, layout)
    reading, arrivals, skipped = _Reading(grid, layout), [], []
    for row in grid.rows[layout.start :]:
        if cancelled():
            break
        try:
            arrivals.append(reading.arrival(row))
        except Invalid as error:
            skipped.append(reading.skipped(row, str(error)))
    sheet_data = [
        each.values["sheet_data"]
        for each in arrivals
        if each.values and "sheet_data" in each.values
    ]
    return Delivery(
        tuple(arrivals),
        tuple(skipped),
        tuple(_remarks(grid, layout)),
        tuple({kit: None for each in sheet_data for kit in each.kits}),
        tuple({kind: None for each in sheet_data for kind in each.proficiencies}),
    )
