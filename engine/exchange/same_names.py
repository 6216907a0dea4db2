"""Lines of a price list that share a name, and differ in size or the like."""

from collections import defaultdict

from engine.exchange.cells import BLANKS
from engine.exchange.fields import KEPT, NOTES
from engine.exchange.grid import SheetRow
from engine.exchange.headers import read_header
from engine.exchange.layout import Layout

_VARIETIES = ("size", "variant", "variety", "quality", "grade", "material", "type", "kind")
_LONGEST = 40


def fuller_names(layout: Layout) -> dict[int, str]:
    """By row number, such as `Tent, Large`. A row with a size and no name takes the one above."""
    name_place, titles = layout.place_of("item"), layout.titles
    if name_place is None:
        return {}
    others = [place for place, field in enumerate(layout.columns) if field in (KEPT, NOTES)]
    varieties = [place for place in others if read_header(titles[place]).name in _VARIETIES]
    alike: dict[str, list[tuple[str, SheetRow]]] = defaultdict(list)
    name = ""
    for row in layout.records:
        if row.at(name_place) or not any(map(row.at, varieties)):
            name = " ".join(row.at(name_place).split())
        if name and len(row.cells) > 1:
            alike[name.casefold()].append((name, row))
    names: dict[int, str] = {}
    for lines in alike.values():
        if len(lines) < 2:
            continue
        labels: list[tuple[str, ...]] = [() for _ in lines]
        for place in dict.fromkeys((*varieties, *others)):
            texts = [_label(titles[place], row.at(place)) for _, row in lines]
            longer = [(*label, text) for label, text in zip(labels, texts, strict=True)]
            labels = longer if len(set(longer)) > len(set(labels)) else labels
        for (name, row), label in zip(lines, labels, strict=True):
            names[row.number] = ", ".join(filter(None, (name, *label)))
    return names


def _label(title: str, text: str) -> str:
    """A bare number means nothing without its header."""
    text = " ".join(text.split())
    if text.casefold() in BLANKS or len(text) > _LONGEST:
        return ""
    return f"{title[:_LONGEST]} {text}" if text and not any(map(str.isalpha, text)) else text
