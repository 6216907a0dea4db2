"""Finding names from a few letters, a slip of the finger included."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import islice

MOST_FOUND = 40
# Past this only a whole name is looked for, since nobody abbreviates at such length.
_LONGEST_SEARCH = 60
_SHORTEST_TYPO = 3
_WORD = re.compile(r"\d+|[^\W\d_]+|[^\w\s/,.:;()…›-]+")
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")


class Fit(IntEnum):
    """How well text fits a name, from best to worst."""

    EXACT = 0
    # Word for word from the beginning: `b2` for Bandit 2.
    START = 1
    # Each typed word begins one of the name's: `traps` for Find/Remove Traps.
    WORDS = 2
    INITIALS = 3
    TYPO = 4
    # The letters are there, in order.
    LOOSE = 5


@lru_cache(maxsize=16384)
def words_of(text: str) -> tuple[str, ...]:
    plain = _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return tuple(_WORD.findall(plain))


def one_slip_apart(typed: str, word: str) -> bool:
    """One letter is wrong, missing or extra, or two have changed places."""
    at = next((i for i, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if at is None:
        return abs(len(typed) - len(word)) == 1
    a, b = typed[at:], word[at:]
    return b[1:] in (a, a[1:]) or a[1:] == b or a[1:2] + a[0] + a[2:] == b


class Index:
    """Names as lines of one text, so that a search of thousands is a few passes of a pattern."""

    def __init__(self, names: Sequence[str]) -> None:
        self._exact: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._initials: dict[str, list[int]] = defaultdict(list)
        lines = []
        for position, words in enumerate(map(words_of, names)):
            self._exact[words].append(position)
            if len(words) > 1:
                self._initials["".join([word[0] for word in words])].append(position)
            lines.append(f"\n {' '.join(words)} \t{position}")
        self._text = "".join(lines)
        # Each keystroke asks again about the words before it.
        self.find = lru_cache(maxsize=256)(self._find)
        # In three letters or more, a slip spares either the first or the last.
        self._by_end: dict[tuple[int, str], set[str]] = defaultdict(set)
        for word in {word for words in self._exact for word in words if word.isalpha()}:
            self._by_end[0, word[0]].add(word)
            self._by_end[-1, word[-1]].add(word)

    def _find(self, text: str) -> Mapping[int, Fit]:
        """The positions of the names that fit, best first."""
        words = words_of(text)
        found = dict.fromkeys(self._exact.get(words, ()), Fit.EXACT)
        if words and len(text) <= _LONGEST_SEARCH:
            for fit, positions in self._searches(words):
                for position in islice(positions, MOST_FOUND):
                    found.setdefault(position, fit)
        return dict(islice(found.items(), MOST_FOUND))

    def _searches(self, words: tuple[str, ...]) -> Iterator[tuple[Fit, Iterator[int]]]:
        starts = [_begins(word) for word in words]
        yield Fit.START, self._lines("\n " + r"\S* ".join(starts))
        yield Fit.WORDS, self._lines(_in_order(starts))
        if len(words) == 1 and words[0].isalpha():
            yield Fit.INITIALS, iter(self._initials.get(words[0], ()))
        slips = [self._slips(word) for word in words]
        if any(slips):
            either = [f"(?:{'|'.join([a, *b])})" for a, b in zip(starts, slips, strict=True)]
            yield Fit.TYPO, self._lines(_in_order(either))
        if sum(map(len, words)) >= _SHORTEST_TYPO:
            yield Fit.LOOSE, self._lines(_in_order([_scattered(word) for word in words]))

    def _slips(self, typed: str) -> list[str]:
        if len(typed) < _SHORTEST_TYPO:
            return []
        near = self._by_end.get((0, typed[0]), set()) | self._by_end.get((-1, typed[-1]), set())
        return [
            f"{word}(?= )"
            for word in near
            if abs(len(word) - len(typed)) < 2 and one_slip_apart(typed, word)
        ]

    def _lines(self, pattern: str) -> Iterator[int]:
        return (int(match[1]) for match in re.finditer(rf"{pattern}[^\t]*\t(\d+)", self._text))


def _begins(word: str) -> str:
    # Bandit 1 is no abbreviation of Bandit 12.
    return f"{word}(?= )" if word.isdecimal() else re.escape(word)


def _scattered(word: str) -> str:
    """Inside a word (`picking`), or from a word's first letter on with gaps (`lckp`)."""
    if not word.isalpha():
        return _begins(word)
    gaps = word[0] + "".join(f"[^\\t{letter}]*+{letter}" for letter in word[1:])
    return f"(?:{gaps}|[^\\s]*?{word})" if len(word) >= _SHORTEST_TYPO else gaps


def _in_order(patterns: Sequence[str]) -> str:
    first, *rest = patterns
    return f" (?>{first})" + "".join(f"(?>[^\\t]*? {pattern})" for pattern in rest)


@lru_cache(maxsize=64)
def index_of(names: tuple[str, ...]) -> Index:
    return Index(names)


def find(text: str, names: Sequence[str]) -> Mapping[int, Fit]:
    return index_of(tuple(names)).find(text)


def is_certain(fits: Sequence[Fit]) -> bool:
    """Whether the best of these can only be what was meant.

    An abbreviation is not enough while it also fits another name, or is one slip away from it.
    """
    if Fit.EXACT in fits:
        return fits.count(Fit.EXACT) == 1
    close = [fit for fit in fits if fit < Fit.LOOSE]
    return len(close) == 1 and close[0] <= Fit.WORDS
