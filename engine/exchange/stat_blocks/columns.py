"""A block with a column for each of several creatures."""

import re
from collections import Counter
from collections.abc import Mapping

from engine.exchange.stat_blocks.blocks import Entry

_MOST_COLUMNS = 12
_WIDE_GAPS = (r" *+\t\s*", r"\s{2,}", r"\s*\n\s*")
# With single spaces between the columns, an aside, a further speed or a unit stays with its figure.
_WORD = re.compile(
    r"(?:(?:By weapon|See below|[A-Z][a-z] \d+|[^\s(]++)(?:, ?(?:[A-Z][a-z]{1,2} ?)?\d+"
    r"| (?:or|to|\+) (?:by weapon|[^\s(]+)| (?:hp|each)| ?\([^()]*\)| ?\[[^\[\]]*\])*)"
)
_COUNTED_BY = ("armour_class", "hit_dice", "thac0", "attack_count", "first", "second")


def _ways(text: str) -> list[list[str]]:
    text = text.strip()
    return [*(re.split(gap, text) for gap in _WIDE_GAPS), _WORD.findall(text)]


def column_count(entries: Mapping[str, Entry]) -> int:
    """The most values that two of the main figures both have."""
    counts = Counter(
        count
        for key in _COUNTED_BY
        if key in entries
        for count in {len(way) for way in _ways(entries[key].value) if all(map(_is_value, way))}
    )
    return max((n for n, keys in counts.items() if keys > 1 and 0 < n <= _MOST_COLUMNS), default=1)


def _is_value(text: str) -> bool:
    return bool(re.match(r"(?i)-?\d|[½¼]|varies|variable|see |special|nil|n/a", text))


def cells_of(text: str, count: int) -> list[str] | None:
    """None if the text does not come apart into so many."""
    ways = _ways(text)
    # Beside tabs, single spaces are within a cell.
    return next(
        (way for way in (ways[:1] if "\t" in text.strip() else ways) if len(way) == count), None
    )
