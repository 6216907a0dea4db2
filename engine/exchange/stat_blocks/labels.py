"""Finding the labels in running text. They are the words that head a spreadsheet's columns."""

import re
from collections.abc import Iterator

from msgspec import Struct

from engine.exchange.headers import HEADERS, STATISTIC_KEYS

FIGURE_KEYS = (
    *("armour_class", "hit_dice", "hit_points", "thac0", "attack_count", "damage", "movement"),
    *("size", "morale", "experience_value", *STATISTIC_KEYS),
)
# These start with a number, which tells their labels from the same words in prose.
_NUMERIC = frozenset(FIGURE_KEYS) - {"size"}
# The labels that no column is read by. Knowing them shows where the value before them ends.
_FOR_NOTES = {
    "climate": "climateterrain climate terrain",
    "frequency": "frequency freq",
    "organisation": "organization organisation",
    "activity": "activitycycle",
    "diet": "diet",
    "intelligence": "intelligence int",
    "treasure": "treasure treasuretype tt hoardclass hc",
    "appearing": "noappearing numberappearing appearing noenc noencountered noapp na",
    "lair": "inlair lairprobability",
    "saves": "saveas save saves sv savingthrow savingthrows",
    "psionics": "psionicability psionics",
    "modes": "attackdefensemodes",
    "level_and_experience": "clxp challengelevelxp",
}
SPECIAL_KEYS = {
    "special_attacks": "specialattacks specialattack sa",
    "special_defences": "specialdefenses specialdefences specialdefense specialdefence sd",
    "magic_resistance": "magicresistance mr",
    "specials": " ".join(HEADERS["specials"]),
}
KEY_OF = {
    **{name: key for key in (*FIGURE_KEYS, "alignment") for name in HEADERS[key]},
    **dict.fromkeys(HEADERS["experience"], "experience_value"),
    **dict.fromkeys(("name", "creature", "monster", "creaturename", "monstername"), "name"),
    **{name: key for key, names in (_FOR_NOTES | SPECIAL_KEYS).items() for name in names.split()},
    **dict.fromkeys(("howmany", "qty", "quantity"), "count"),
    "d": "damage",
}
# Even in small letters, these are not words of a sentence.
_NO_WORDS = ("ac", "hd", "hp", "dmg", "mv", "xp", "ml")
_STARTS = {name[:end] for name in KEY_OF for end in range(1, len(name) + 1)}
_WORD = re.compile(r"THAC0|[^\W\d_]+")
_NEXT_WORD = re.compile(r"(?:[./_]{0,2} ?|\n| / )(THAC0|[^\W\d_]+)")
_AFTER = re.compile(r"(?:\(s\))?\.?(?: {0,3}(?P<colon>[:=])(?: ?:)?)? *+")
_NUMBER = re.compile(r"\s{0,3}(?:[-+(] ?)?(?:d?\d|[½¼])")
_BOUNDARY = re.compile(r"(?:^|[\n\t;,.:(\[§]| {2}| - ) ?$")
_ROLL = re.compile(r"\s{0,3}(?:\d+ ?[-d]\d|d\d|[12]\b|by |(?:\d+/)+\d)", re.IGNORECASE)


class Label(Struct, frozen=True, gc=False):
    """`end` is where its value starts. One that is not `set_off` follows a mere space."""

    key: str
    text: str
    start: int
    end: int
    set_off: bool
    has_colon: bool


def labels_in(text: str) -> Iterator[Label]:
    end = 0
    for word in _WORD.finditer(text):
        if word.start() >= end and (label := _label_at(text, word)):
            end = label.end
            yield label


def _label_at(text: str, word: re.Match[str]) -> Label | None:
    """The longest, so that Special Attacks is not Attacks."""
    name, end, found = word[0].casefold(), word.end(), []
    while name in _STARTS:
        if name in KEY_OF:
            found.append((name, end))
        if not (following := _NEXT_WORD.match(text, end)):
            break
        name, end = name + following[1].casefold(), following.end()
    labels = (_label(text, name, word.start(), end) for name, end in reversed(found))
    return next(filter(None, labels), None)


def _label(text: str, name: str, start: int, end: int) -> Label | None:
    key, after = KEY_OF[name], _AFTER.match(text, end)
    assert after
    if sign := re.search(r"[#%] ?$", text[max(0, start - 2) : start]):
        start -= len(sign[0])
    words, value = text[start:end], after.end()
    before = text[max(0, start - 4) : start]
    set_off = bool(_BOUNDARY.search(before if start < 4 else f"x{before}"))
    has_colon, is_capital = bool(after["colon"]), not words.islower()
    numbered = key in _NUMERIC and _NUMBER.match(text, value)
    fits: object
    if name == "d":
        # Before a plain number it is Dexterity, or the save against death.
        fits = words == "D" and _ROLL.match(text, value) and (set_off or value > end)
    elif has_colon:
        fits = set_off or (is_capital and key != "name")
    elif key == "name":
        fits = set_off and text.startswith("\t", value)
    elif set_off:
        is_word = name in ("at", "hits", "attack", "body", "mind") and not is_capital
        alone = text[value : value + 1] in "\t\n" or value > end + 1
        worded = is_capital and value > end and not text.startswith(tuple(",;.)"), value)
        short = words.isupper() or len(name) < 4 or " " in words or key not in _NUMERIC
        short = short or (key in ("morale", "damage") and before.endswith("\n"))
        fits = (numbered and not is_word) or (is_capital and alone) or (worded and short)
    else:
        spaced = before.endswith((" ", ")", '"')) and "\t" not in text[end : value + 1]
        short = (words.isupper() and len(name) > 1) or name in _NO_WORDS
        fits = spaced and (
            (numbered and is_capital) or (short and (numbered or key not in _NUMERIC))
        )
    return Label(key, " ".join(words.split()), start, value, set_off, has_colon) if fits else None
