"""The price list: the book's lines, under the campaign's own."""

from functools import cache

from msgspec import Struct

from engine.core.book import book_table
from engine.state.crafting import Price, Quality

OwnPrices = tuple[Price, ...]


class BookItem(Struct, frozen=True, array_like=True):
    """`trade` is a suggestion. So is the quality, unless the house rules name the item."""

    name: str
    price_cp: int
    trade: str = ""
    quality: Quality = Quality.TYPICAL


book_items = book_table("prices", list[BookItem])


@cache
def _book() -> dict[str, BookItem]:
    return {item.name.casefold(): item for item in book_items()}


def book_item(name: str) -> BookItem | None:
    return _book().get(name.casefold())


@cache
def _book_lines() -> dict[str, Price]:
    return {key: Price(item.name, item.price_cp) for key, item in _book().items()}


def catalogue(own: OwnPrices) -> dict[str, Price]:
    """Every line in alphabetical order, by its name in lower case."""
    lines = _book_lines() | {line.name.casefold(): line for line in own}
    return {key: lines[key] for key in sorted(lines)}


def look_up(name: str, own: OwnPrices) -> Price | None:
    key = name.casefold()
    return next((p for p in reversed(own) if p.name.casefold() == key), _book_lines().get(key))
