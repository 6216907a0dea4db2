"""Headers that say in which order a cell's numbers come, such as `Stats (Str Int Wis)`."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from engine.core.phrases import letters_of
from engine.exchange import cells
from engine.exchange.fields import KEPT, Field
from engine.exchange.headers import ability_order

_TWO_POINTS = r"(?i)\bmax(?:imum)?\b.*/.*\b(?:cur|current|now|left)\b"


def in_header_order(field: Field, title: str, statistic_names: Sequence[str]) -> Field:
    """The field as this header wants it read, or KEPT if it names an order that is not known."""
    listing = title.replace("[", "(").partition("(")[2] or title
    words = [letters_of(word) for word in re.findall(r"[^\W_]+", listing)]
    if field.read is cells.pool and re.search(_TWO_POINTS, title):
        read = partial(cells.pool, maximum_first=True)
        return replace(field, title=f"{field.title}, maximum first", read=read)
    if field.key == "abilities" and (order := ability_order(title)):
        names = ", ".join(each[:3].title() if each else "other" for each in order)
        return replace(field, title=names, read=partial(cells.abilities, order=order))
    if field.key not in ("abilities", "statistics") or len(words) < 3:
        return field
    if field.key == "statistics" and (places := _statistic_order(words, statistic_names)):
        names = ", ".join(statistic_names[place] for place in places)
        return replace(field, title=names, read=partial(cells.three_statistics, order=places))
    return KEPT


def _statistic_order(words: Sequence[str], own_names: Sequence[str]) -> tuple[int, ...]:
    for names in (list(map(letters_of, own_names)), ("body", "agility", "mind")):
        order = tuple(i for word in words for i, name in enumerate(names) if name.startswith(word))
        if sorted(order) == [0, 1, 2]:
            return order
    return ()
