"""Reads the rule books' tables, which are the JSON files in resources/tables."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

import msgspec

import resources

T = TypeVar("T")


def book_table(name: str, shape: type[T]) -> Callable[[], T]:
    """A function that gives the table, and reads its file on the first call only.

    The file holds `source`, which credits the book, and `table`, which has this shape.
    """

    @cache
    def table() -> T:
        text = resources.path(f"tables/{name}.json").read_bytes()
        parts = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        return msgspec.json.decode(parts["table"], type=shape)

    return table
