"""The price list: the book's lines, under the campaign's own."""

from engine.adnd.crafting.price_list import BOOK_ITEMS, BookItem
from engine.state.crafting import Price

OwnPrices = tuple[Price, ...]

_BOOK = {item.name.casefold(): item for item in BOOK_ITEMS}
_BOOK_LINES = {key: Price(item.name, item.price_cp) for key, item in _BOOK.items()}


def book_item(name: str) -> BookItem | None:
    return _BOOK.get(name.casefold())


def catalogue(own: OwnPrices) -> dict[str, Price]:
    """Every line in alphabetical order, by its name in lower case."""
    lines = _BOOK_LINES | {line.name.casefold(): line for line in own}
    return {key: lines[key] for key in sorted(lines)}


def look_up(name: str, own: OwnPrices) -> Price | None:
    key = name.casefold()
    return next((p for p in reversed(own) if p.name.casefold() == key), _BOOK_LINES.get(key))
