"""The journal as rows, filtered a page at a time so that a new entry costs one page."""

from msgspec import Struct

from engine.state.journal import Entry, Event, Journal

Page = tuple[Entry, ...]


class Filter(Struct, frozen=True):
    words: tuple[str, ...] = ()
    kinds: tuple[Event, ...] = ()
    overrides_only: bool = False


class JournalSearch:
    def __init__(self) -> None:
        # By the page's id. Holding the page keeps that id from being reused.
        self._texts: dict[int, tuple[Page, list[str]]] = {}
        self._found: dict[int, tuple[Page, list[Entry]]] = {}
        self._filter = Filter()

    def entries(self, journal: Journal, wanted: Filter) -> list[Entry]:
        known = self._found if wanted == self._filter else {}
        self._filter = wanted
        self._found = {id(p): known.get(id(p)) or (p, self._search(p)) for p in journal.pages}
        self._texts = {key: texts for key, texts in self._texts.items() if key in self._found}
        entries: list[Entry] = []
        for page in journal.pages:
            entries += self._found[id(page)][1]
        return entries

    def _search(self, page: Page) -> list[Entry]:
        wanted, found = self._filter, list(page)
        if wanted.words:
            if id(page) not in self._texts:
                texts = [" ".join((e.text, *e.overrides)).casefold() for e in page]
                self._texts[id(page)] = (page, texts)
            texts = self._texts[id(page)][1]
            positions = list(range(len(page)))
            for word in wanted.words:
                positions = [position for position in positions if word in texts[position]]
            found = [page[position] for position in positions]
        if wanted.kinds:
            found = [entry for entry in found if entry.kind in wanted.kinds]
        return [entry for entry in found if entry.overrides] if wanted.overrides_only else found
