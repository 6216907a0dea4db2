"""The class and level that a module gives a person in place of hit dice, such as `F3`."""

import re
from collections.abc import Iterable

from engine.adnd.sheet.classes import named_groups, spelled_out
from engine.core.errors import Invalid
from engine.core.phrases import parse_whole, quoted
from engine.state.adnd import MAX_CLASSES, MAX_LEVEL, ClassLevel

_LONGEST = 80
_NAMES, _LEVELS = r"(?P<names>[a-z][a-z/-]*)", r"(?P<levels>\d\d?(?:/\d\d?)*)"
_RACE = r"(?:[a-z-]+ ){0,3}"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_RACE}{_NAMES} ?{_LEVELS}",
        rf"(?:an? )?{_LEVELS}(?:st|nd|rd|th)[- ](?:level|lvl) {_RACE}{_NAMES}",
        rf"(?:an? )?(?:level|lvl) {_LEVELS} {_RACE}{_NAMES}",
    )
)
# Among ability scores, C15 is Constitution. After these words, F2 is a save or a place.
_NO_RANK = re.compile(r"(?i)\b(?:S|Str|Cha?) ?\d|\b(?:saves?|as|see|area|room|from|in|module)\b")


def read_rank(text: str) -> tuple[ClassLevel, ...]:
    """Read `F3`, `hf F7`, `F4/T5`, `F/MU 4/3` or `5th-level mage`."""
    names: list[str] = []
    levels: list[str] = []
    for part in re.split(r"(?<=\d)/(?=[A-Za-z])", text[:_LONGEST]):
        found = next(filter(None, (form.fullmatch(part) for form in _FORMS)), None)
        names += map(spelled_out, found["names"].split("/") if found else ("",))
        levels += found["levels"].split("/") if found else ()
    levels *= len(names) if len(levels) == 1 else 1
    if not (
        len(levels) == len(names) == len(set(names)) <= MAX_CLASSES
        and all(named_groups(ClassLevel(name)) for name in names)
    ):
        raise Invalid(f"{quoted(text)} is not a class and level, such as T3 or Mage 5.")
    return tuple(
        ClassLevel(name.capitalize(), parse_whole(level, 0, MAX_LEVEL))
        for name, level in zip(names, levels, strict=True)
    )


def rank_in(texts: Iterable[str]) -> str:
    """The first phrase that is a class and level and nothing else."""
    clauses = (clause for text in texts for clause in re.split("[;\n]", text[: 5 * _LONGEST]))
    for clause in clauses:
        for phrase in () if _NO_RANK.search(clause) else re.split("[,()]", clause):
            try:
                read_rank(phrase.strip(" .:"))
            except Invalid:
                continue
            return phrase.strip(" .:")
    return ""
