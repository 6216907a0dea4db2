"""Parting a journal in two, so that its older nights can go to a file of their own."""

from itertools import accumulate

from engine.core.phrases import counted
from engine.journal.recap import nights
from engine.state.journal import Journal


def places_to_part(journal: Journal) -> dict[int, str]:
    """How many entries could go, in words. The newest night stays, unless it is most of them."""
    older = nights(journal)[:-1]
    counts = accumulate(len(night.entries) for night in older)
    places = {count: f"Up to {night.title}" for count, night in zip(counts, older, strict=True)}
    if max(places, default=0) < len(journal) // 2:
        places[len(journal) // 2] = "The older half"
    return {
        count: f"{words} ({counted(count, 'entry', 'entries')})" for count, words in places.items()
    }


def parted(journal: Journal, count: int) -> tuple[Journal, Journal]:
    """The oldest `count` entries, and the rest."""
    older, newer = [], []
    for page in journal.pages:
        older.append(page[:count])
        newer.append(page[count:])
        count = max(0, count - len(page))
    return Journal(tuple(filter(None, older))), Journal(tuple(filter(None, newer)))
