"""Lengths in feet and inches."""

import re

from engine.core.errors import Invalid
from engine.core.phrases import quoted

_NUMBER = r"(\d{1,5}(?:[.,]\d{1,3})?)"
# Left for `re` to compile at first use, since it takes a millisecond of the start.
_LENGTH = (
    rf"(?:{_NUMBER} ?(?:['’′]|ft\.?|feet|foot| |$))? ?"
    rf"(?:{_NUMBER} ?(?:[\"”″]|''|in\.?|inch|inches)?)?"
)


def parse_length(text: str) -> float:
    """Inches from `5'6"`, `5 ft 6`, `66 in` or `5.5`. A bare number is feet."""
    match = re.fullmatch(_LENGTH, re.sub(r"(?<=\d) (?=\D)", "", " ".join(text.lower().split())))
    if not match or not any(match.groups()):
        raise Invalid(f"{quoted(text.strip())} is not a length. Type something like 5'6\".")
    feet, inches = (float((part or "0").replace(",", ".")) for part in match.groups())
    return round(feet * 12 + inches, 2)


def format_length(inches: float) -> str:
    feet, rest = divmod(round(inches, 2), 12)
    if not rest:
        return f"{feet:g}'"
    return f"{feet:g}'{round(rest, 2):g}\"" if feet else f'{rest:g}"'
