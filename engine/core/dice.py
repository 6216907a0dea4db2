"""Dice notation, and the totals that people type for real dice."""

import re
from collections import Counter
from functools import lru_cache
from random import Random

from msgspec import Struct

from engine.core.errors import Invalid
from engine.core.phrases import counted, quoted

MAX_DICE = 100
MAX_TOTAL = 2000
MAX_BONUS = 999
_MAX_TEXT = 200
_COMMON_SIDES = (6, 4, 8, 10, 12, 20, 3, 100)
_TERM = re.compile(r"([+-]*)(?:(\d*)(?:d(\d+|%)|(die|dice))|(\d+))")


class Dice(Struct, frozen=True):
    """`sides` has one item a die: 2d6+1 is (6, 6) with a bonus of 1."""

    sides: tuple[int, ...] = ()
    bonus: int = 0

    def __add__(self, other: "Dice") -> "Dice":
        return Dice(self.sides + other.sides, self.bonus + other.bonus)

    def __str__(self) -> str:
        return _notation(self.sides, self.bonus)

    @property
    def bare(self) -> "Dice":
        return Dice(self.sides)

    @property
    def lowest(self) -> int:
        return len(self.sides) + self.bonus

    @property
    def highest(self) -> int:
        return sum(self.sides) + self.bonus

    def throw(self, random: Random) -> tuple[int, ...]:
        return tuple(random.randint(1, sides) for sides in self.sides)


@lru_cache(maxsize=512)
def _notation(sides: tuple[int, ...], bonus: int) -> str:
    dice = "+".join(f"{count}d{each}" for each, count in Counter(sides).items())
    if not dice:
        return str(bonus)
    return f"{dice}{bonus:+}" if bonus else dice


def d6(count: int, bonus: int = 0) -> Dice:
    return Dice((6,) * count, bonus)


D20 = Dice((20,))
D100 = Dice((100,))


class Throw(Struct, frozen=True):
    """What the dice showed, before any bonus. `faces` is empty if only the total was given."""

    natural: int
    faces: tuple[int, ...] = ()


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Dice:
    """Read `2d6-1`, `d8`, `9+2d6`, `1 die + 1`, `d%`, `3` or a range such as `2-8`."""
    if len(text) > _MAX_TEXT:
        raise Invalid(f"Dice notation can be {_MAX_TEXT} characters at most.")
    unreadable = Invalid(f"{quoted(text.strip())} is not dice. Type something like 2d6+1.")
    if re.search(r"\d\s+\d", text):
        raise unreadable
    tidy = re.sub("[−–]", "-", "".join(text.lower().split()))
    if not tidy:
        raise Invalid("Type some dice, such as 2d6+1.")
    if span := re.fullmatch(r"(\d+)-(\d+)", tidy):
        return _within_limits(_spanning(int(span[1]), int(span[2])))
    dice, position = Dice(), 0
    while position < len(tidy):
        term = _TERM.match(tidy, position)
        if not term or (position and not term[1]):
            raise unreadable
        dice += _read_term(term)
        position = term.end()
    return _within_limits(dice)


def _read_term(term: re.Match[str]) -> Dice:
    signs, count_text, sides_text, sting_die, number = term.groups()
    negative = signs.count("-") % 2
    if number:
        return Dice((), -int(number) if negative else int(number))
    if negative:
        raise Invalid("Dice cannot be subtracted, only numbers.")
    count = int(count_text or 1)
    sides = 6 if sting_die else 100 if sides_text == "%" else int(sides_text)
    if not 1 <= count <= MAX_DICE:
        raise Invalid(f"Roll from 1 to {MAX_DICE} dice.")
    if sides < 2:
        raise Invalid("A die needs at least 2 sides.")
    return Dice((sides,) * count)


def _spanning(low: int, high: int) -> Dice:
    """The dice behind a range as the old books print it: 2-8 is 2d4, and 2-7 is 1d6+1."""
    if high <= low:
        raise Invalid(f"The range {low}-{high} must run from low to high.")
    for count in (low, *range(1, 11)):
        for sides in _COMMON_SIDES:
            if count <= MAX_DICE and count * (sides - 1) == high - low:
                return Dice((sides,) * count, low - count)
    return Dice((high - low + 1,), low - 1)


def _within_limits(dice: Dice) -> Dice:
    if len(dice.sides) > MAX_DICE:
        raise Invalid(f"Roll from 1 to {MAX_DICE} dice.")
    if sum(dice.sides) > MAX_TOTAL:
        raise Invalid(f"The dice can add up to {MAX_TOTAL:,} at most.")
    if abs(dice.bonus) > MAX_BONUS:
        raise Invalid(f"A bonus can be {MAX_BONUS} at most.")
    return dice


def parse_throw(text: str, dice: Dice) -> Throw:
    """Read a total (`7`) or every face (`3 4`) of real dice, before bonuses."""
    bare = dice.bare
    if not re.fullmatch(r"[\d\s,]{1,400}", text) or not (parts := re.findall(r"\d+", text)):
        raise Invalid(f"Type the total of {bare} or its faces, before bonuses.")
    # Percentile dice show 100 as 00.
    numbers = [100] if bare == D100 and parts == ["00"] else [int(part) for part in parts]
    if len(numbers) == 1:
        if not bare.lowest <= numbers[0] <= bare.highest:
            raise Invalid(
                f"{bare} shows {bare.lowest} to {bare.highest}, not {str(numbers[0])[:9]}. "
                "Leave out any bonus."
            )
        return Throw(numbers[0])
    if len(numbers) != len(bare.sides):
        raise Invalid(f"{bare} shows {counted(len(bare.sides), 'face')}, not {len(numbers)}.")
    for face, sides in zip(sorted(numbers), sorted(bare.sides), strict=True):
        if not 1 <= face <= sides:
            raise Invalid(f"A d{sides} cannot show {str(face)[:9]}.")
    return Throw(sum(numbers), tuple(numbers))
