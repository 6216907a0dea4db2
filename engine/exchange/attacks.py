"""The attacks in text such as `1-4/1-4/2-8+1` or `2 claws (1d4 each), bite 1d8 plus poison`."""

import re
from contextlib import suppress

from msgspec import Struct

from engine.core.dice import DICE_PATTERN, Dice, parse_dice
from engine.core.errors import Invalid
from engine.core.phrases import counted, plain_dashes, quoted
from engine.exchange.cells import PartlyRead, dice, refuse_date

_LONGEST = 400
_MOST_ALIKE = 20
_BRACKETED = r"\([^()]*\)"
_SEPARATOR = rf"{_BRACKETED}|(/(?! ?(?:level|lvl|hd|round|rd)\b)|[,;&]| and | or )"
# What comes on top of an attack, such as poison, has dice of its own.
_RIDER = rf"{_BRACKETED}|(\b(?:plus|save|if|then)\b|\+ ?(?!d[\d%])[a-z])"
_NAME = r"[a-z](?:[a-z' ]|-(?=[a-z]))*?"
_ATTACK = (
    r"(?:(?P<count>\d\d?)(?: ?x ?| (?!to |dice|die\b)(?=[a-z]{2})))?"
    rf"(?:(?P<name>{_NAME})(?: \+\d)?(?:[ :]+|(?=\()))??"
    rf"(?:(?P<dice>{DICE_PATTERN})(?P<words> {_NAME})??)?[ :]*(?:\((?P<aside>[^()]*)\))?"
)
_REPEAT = r"(.*?\S)(?: ?\( ?x ?(\d\d?) ?\)| ?x ?([2-9]))"
_POINTS = r" (?:hp|hit points?|points?|pts?|damage|dmg|each)"
_NOT_A_BLOW = r"\b(?:vs|versus|against|attacks?)\b|(?:per |/ ?)(?:level|lvl|hd|hit die|die)\b"


class Attack(Struct, frozen=True):
    """`damage` is None where `text` gives none that can be read, as in `by weapon`.

    An attack that follows an `or` is made `instead` of those before it.
    """

    text: str
    damage: Dice | None = None
    name: str = ""
    count: int = 1
    instead: bool = False


def read_attacks(text: str) -> list[Attack]:
    refuse_date(text)
    if len(text) > _LONGEST:
        raise Invalid(f"Attacks can be {_LONGEST} characters long at most.")
    tidy = plain_dashes(" ".join(text.lower().replace("\n", ";").split())).replace("×", "x")
    if re.fullmatch(r"1/[248]", tidy):
        raise Invalid(f"{quoted(text)} could be a fraction or two attacks.")
    attacks, start, instead = [], 0, False
    for mark in re.finditer(_SEPARATOR, f"{tidy};"):
        if mark[1]:
            if part := tidy[start : mark.start()].strip(" .*†"):
                attacks.append(_attack(part, instead))
            start, instead = mark.end(), mark[1] == " or "
    return attacks


def _attack(text: str, instead: bool) -> Attack:
    rider = next((mark.start() for mark in re.finditer(_RIDER, text) if mark[1]), len(text))
    blow, count = text[:rider].strip(), 1
    if repeat := re.fullmatch(_REPEAT, blow):
        blow, count = repeat[1], int(repeat[2] or repeat[3])
    if parts := re.fullmatch(_ATTACK, blow):
        count *= int(parts["count"] or 1)
        with suppress(Invalid):
            if 0 < count <= _MOST_ALIKE and not re.search(_NOT_A_BLOW, blow):
                damage, name = _damage(parts), parts["name"] or ""
                # After words, a bare number is as likely a level or a page, as in `see p 12`.
                bare = name and damage and not damage.sides and not re.search(_POINTS, blow)
                if not bare or damage == Dice((), 1):
                    return Attack(text, damage, name, count, instead)
    return Attack(text, instead=instead)


def _damage(parts: re.Match[str]) -> Dice | None:
    """Brackets give the dice of an average or a range, as in `7 (2d6)`, or else of a name."""
    outside = parse_dice(parts["dice"]) if parts["dice"] else None
    inside = None
    with suppress(Invalid):
        inside = parse_dice(re.sub(f"(?:{_POINTS})+$", "", (parts["aside"] or "").strip()))
    if outside is None:
        if (
            inside is None
            and parts["name"]
            and len(aside := read_attacks(parts["aside"] or "")) == 1
        ):
            return aside[0].damage
        return inside
    # Before other words, a number says how many, as in `2 claws` and `1-4 tentacles (1d6)`.
    if parts["words"] and not re.fullmatch(f"(?:{_POINTS})+", parts["words"]):
        return outside if outside.sides and inside is None else None
    if inside and inside.sides:
        same = (inside.lowest, inside.highest) == (outside.lowest, outside.highest)
        return inside if same or not outside.sides else outside
    return outside


def damages(text: str) -> tuple[str | None, ...] | PartlyRead:
    """A Damage cell: the dice of each attack, or None for one that has none."""
    attacks = read_attacks(text)
    if not any(each.damage for each in attacks):
        # Its refusal names the cause.
        return (dice(text),)
    found = tuple(str(each.damage) if each.damage else None for each in attacks)
    if unread := [each.text for each in attacks if each.damage is None]:
        return PartlyRead(found, f"{quoted(unread[0])} gives no dice that can be read.")
    if not re.fullmatch(DICE_PATTERN, text, re.IGNORECASE):
        return PartlyRead(found)
    [only] = attacks
    reading = f"{quoted(text)} is read as {counted(only.count, 'attack')} of {only.damage}."
    return PartlyRead(found, reading) if only.count > 1 else found
