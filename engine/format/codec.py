"""Saved records to JSON and back."""

import zlib
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from engine.core.errors import Invalid
from engine.core.phrases import quoted
from engine.state.campaign import FORMAT_VERSION, NAMED_LISTS, Campaign
from engine.state.journal import Entry, Journal

MAX_BYTES = 256 * 2**20
# A few bytes can describe a whole record, so the size alone does not bound the memory.
MAX_RECORDS = 1_000_000
MAX_VALUES = 8_000_000
# No smaller file has room for that many.
_WORTH_COUNTING = 10 * 2**20
_COUNTED = ((b"{", MAX_RECORDS, "records"), (b",", MAX_VALUES, "values"))

T = TypeVar("T")


class _Versioned(Struct):
    format_version: int


class _Packed:
    """Text that is kept compressed, and is measured as bytes are. A journal packs to a tenth."""

    def __init__(self, text: bytes) -> None:
        self._size, self._packed = len(text), zlib.compress(text, 1)
        self._counts = {mark: text.count(mark) for mark, _, _ in _COUNTED}

    def __len__(self) -> int:
        return self._size

    def __bytes__(self) -> bytes:
        return zlib.decompress(self._packed, bufsize=self._size)

    def count(self, mark: bytes) -> int:
        return self._counts[mark]


Piece = bytes | _Packed


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Invalid(f"It is larger than the limit of {MAX_BYTES // 2**20} MB.")


def check_limits(pieces: Sequence[Piece]) -> None:
    """For a file's text, whole or in pieces."""
    size = sum(map(len, pieces))
    check_size(size)
    if size > _WORTH_COUNTING:
        for mark, limit, noun in _COUNTED:
            if sum(piece.count(mark) for piece in pieces) > limit:
                raise Invalid(f"It holds more than the limit of {limit:,} {noun}.")


def decode_record(data: bytes, kind: type[T]) -> T:
    """Read a file's root record, of any format so far. Invalid names the cause and the place."""
    check_limits([data])
    data = data.removeprefix(BOM_UTF8)
    version = _version_in(data)
    _check_version(version, FORMAT_VERSION)
    if version is not None and version < FORMAT_VERSION:
        from engine.format.migrations import upgrade

        plain = _decoded(data, dict[str, Any])
        upgrade(plain)
        data = msgspec.json.encode(plain)
    return _decoded(data, kind)


def _decoded(data: bytes, kind: type[T]) -> T:
    try:
        record = msgspec.json.decode(data, type=kind)
    except (ValueError, OverflowError, RecursionError) as error:
        from engine.format.damaged_files import explain

        raise Invalid(explain(data, error)) from error
    # msgspec keeps the last of two equal keys. Only a file edited by hand has colons to spare.
    if data.count(b":") != msgspec.json.encode(record).count(b":"):
        from engine.format.damaged_files import refuse_repeated_keys

        refuse_repeated_keys(data)
    return record


def _version_in(data: bytes) -> int | None:
    try:
        return msgspec.json.decode(data, type=_Versioned).format_version
    except (ValueError, RecursionError):
        return None


def _check_version(version: int | None, newest: int) -> None:
    if version is not None and version > newest:
        raise Invalid(
            f"It was saved by a newer Oakheart, in format {str(version)[:9]}; this one reads up "
            f"to format {newest}. Update Oakheart to open it."
        )
    if version is not None and version < 1:
        raise Invalid(f"Its format_version is {str(version)[:9]}, and the first format is 1.")


def decode(data: bytes) -> Campaign:
    campaign = decode_record(data, Campaign)
    check_references(campaign)
    return campaign


def check_references(campaign: Campaign) -> None:
    for list_name in NAMED_LISTS:
        _check_distinct(list_name, [record.id for record in campaign.named(list_name)])
    _check_distinct("the fight", [fighter.id for fighter in campaign.fight.fighters])
    _check_distinct("the chase", [runner.id for runner in campaign.chase.runners])
    known = {character.id for character in campaign.characters}
    for place, mentioned in campaign.mentions():
        if mentioned not in known:
            raise Invalid(f"The id {quoted(mentioned)}, used by {place}, belongs to no character.")


def _check_distinct(place: str, ids: list[str]) -> None:
    if len(set(ids)) < len(ids):
        [(repeated, _)] = Counter(ids).most_common(1)
        raise Invalid(f"The id {quoted(repeated)} is used more than once in {place}.")


def encode(campaign: Campaign) -> bytes:
    return b"".join(map(bytes, Encoder().pieces(campaign)))


class Encoder:
    """Indented JSON, with a line for each journal entry. What has not changed is not redone."""

    def __init__(self) -> None:
        # By identity. Each value is kept with its text, so that its id cannot be reused.
        self._known: dict[int, tuple[object, Piece]] = {}
        self._used: dict[int, tuple[object, Piece]] = {}

    def pieces(self, campaign: Campaign) -> list[Piece]:
        pieces: list[Piece] = [b"{"]
        blank = Campaign(0, "")
        for field in campaign.__struct_fields__:
            value = getattr(campaign, field)
            if value != getattr(blank, field):
                pieces.append(b'%s\n  "%s": ' % (b"," * (len(pieces) > 1), field.encode()))
                pieces += self._value(value)
        self._known, self._used = self._used, {}
        return [*pieces, b"\n}\n"]

    def _value(self, value: object) -> list[Piece]:
        if isinstance(value, Journal):
            pages = self._items(value.pages, _page)
            return [b'{"pages": [', *pages, b"\n  ]}"]
        if isinstance(value, tuple):
            return [b"[", *self._items(value, lambda record: _indented(record, 4)), b"\n  ]"]
        return [_indented(value, 2)]

    def _items(self, items: Iterable[Any], write: Callable[[Any], Piece]) -> Iterator[Piece]:
        for position, item in enumerate(items):
            known = self._used[id(item)] = self._known.get(id(item)) or (item, write(item))
            yield b",\n    " if position else b"\n    "
            yield known[1]


def _indented(value: object, spaces: int) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)).replace(b"\n", b"\n" + b" " * spaces)


def _page(entries: tuple[Entry, ...]) -> _Packed:
    return _Packed(b"[\n      %s\n    ]" % b",\n      ".join(map(msgspec.json.encode, entries)))
