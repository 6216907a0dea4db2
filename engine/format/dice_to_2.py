"""Dice that format 1 accepted, and that are now refused for having two readings."""

import re
from contextlib import suppress

from engine.core.dice import parse_dice
from engine.core.errors import Invalid
from engine.core.phrases import plain_dashes

_OLD_TERM = r"([+-]*)(\d*(?:d\d+|d%|die|dice)|\d+)"


def upgrade_dice(data: object) -> None:
    """Weapons, own defences and the blows of a fight, wherever in the file they are."""
    if isinstance(data, list):
        for item in data:
            upgrade_dice(item)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key in ("damage", "defence", "armour") and isinstance(value, str):
                data[key] = _in_usual_form(value)
            elif key != "journal":
                upgrade_dice(value)


def _in_usual_form(text: str) -> str:
    """`2-12+7` is 2d6+7. What cannot be read keeps the sum that format 1 took it for."""
    with suppress(Invalid):
        return str(parse_dice(text))
    tidy = plain_dashes("".join(text.lower().split()))
    if len(text) > 200 or not re.fullmatch(f"(?>{_OLD_TERM})+", tidy):
        return text
    dice, bonus = [], 0
    for signs, term in re.findall(_OLD_TERM, tidy):
        if term.isdigit():
            bonus += -int(term) if signs.count("-") % 2 else int(term)
        else:
            dice.append(term)
    with suppress(Invalid):
        return str(parse_dice(f"{'+'.join(dice)}{bonus:+}"))
    return text
