"""`hurt brann 4`, `hurt b1 b2 4`, `hurt party 1d6`, `heal lio 1d6 body` and `revive lio`."""

import re
from collections.abc import Iterator
from functools import partial

from engine.action import Action
from engine.core.dice import DICE_PATTERN
from engine.core.errors import Invalid
from engine.core.phrases import counted, listed
from engine.party import harm
from engine.party.health import describe_points
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.sting.wounds import actions as wounds
from engine.sting.wounds.rules import choice
from gui import play
from gui.shell.command_bar.context import Context
from gui.shell.command_bar.matching import Fit, find, is_certain
from gui.shell.command_bar.offers import Offer, Preview, refusal, rehearse
from gui.shell.command_bar.people import is_party

_AMOUNT_AND_PLACE = re.compile(rf"([-+−]?{DICE_PATTERN}) ?(?:on )?(\D.*|)", re.IGNORECASE)


def hurt(context: Context, text: str) -> Iterator[Offer]:
    return _offers(context, "hurt", text)


def heal(context: Context, text: str) -> Iterator[Offer]:
    return _offers(context, "heal", text)


def revive(context: Context, text: str) -> Iterator[Offer]:
    for match in context.people.matches([(text, None)]):
        who = match.character
        yield Offer(
            f"Revive {who.name}",
            f"revive {who.name}",
            partial(play.revive, context.session, who),
            partial(rehearse, context.campaign, partial(wounds.revive, character_id=who.id)),
            fit=match.fit,
            sure=match.sure,
        )


def _readings(context: Context, text: str) -> Iterator[tuple[str, tuple[str, str]]]:
    """A name, with its amount and place. A name can end in a number too, so there may be two."""
    settings, words = context.campaign.settings, text.split()
    places = harm.pool_names(settings)
    yield text, ("", "")
    for at in range(1, len(words)):
        if rest := _AMOUNT_AND_PLACE.fullmatch(" ".join(words[at:])):
            name, (amount, where) = " ".join(words[:at]).removesuffix(" for"), rest.groups()
            if not where:
                yield name, (amount, "")
            elif is_certain(list((found := find(where, places)).values())):
                yield name, (amount, places[next(iter(found))])


def _several(context: Context, text: str) -> list[Character]:
    """Those meant by `party`, a side's name, or a list such as `b1 b2` or `brann and wren`."""
    campaign = context.campaign
    if is_party(text):
        return campaign.party
    side = [f for f in campaign.fight.fighters if f.side.casefold() == text.casefold()]
    if side:
        return [campaign.character(fighter.id) for fighter in side if not fighter.fled]
    names = re.split(r" ?, ?(?:and )?| and ", text)
    found = {}
    for name in names if len(names) > 1 else re.findall(r"\S+(?: \d+\b)?", text):
        matches = context.people.matches([(name, None)])
        if not matches or not matches[0].sure or matches[0].character.is_template:
            return []
        found[matches[0].character.id] = matches[0].character
    return list(found.values()) if len(found) > 1 else []


def _offers(context: Context, verb: str, text: str) -> Iterator[Offer]:
    readings = list(_readings(context, text))
    matches = context.people.matches(readings)
    groups = []
    if not (matches and matches[0].fit is Fit.EXACT):
        groups = [(name, rest, who) for name, rest in readings if (who := _several(context, name))]
    for name, rest, who in groups:
        yield _offer(context, verb, name, who, rest, Fit.EXACT, sure=len(groups) == 1)
    for match in matches:
        one, sure = match.character, match.sure and not groups
        yield _offer(context, verb, one.name, [one], match.rest, match.fit, sure=sure)


def _offer(
    context: Context,
    verb: str,
    name: str,
    who: list[Character],
    rest: tuple[str, str],
    fit: Fit,
    *,
    sure: bool,
) -> Offer:
    amount, place = rest
    completion = " ".join(filter(None, (verb, name, amount, place))) + " " * (not amount)
    step = f"{verb.capitalize()} {listed([character.name for character in who], 4)}"
    title = step + f" for {amount}" * bool(amount) + f" ({place})" * bool(place)
    try:
        if who[0].is_template:
            raise Invalid(f"{name} is a bestiary entry. Add one to the fight first.")
        points = harm.parse_amount(amount) if amount else None
    except Invalid as error:
        return refusal(title, completion, str(error), fit)
    change = harm.hurt_all if verb == "hurt" else harm.heal_all
    action = partial(change, character_ids=[c.id for c in who], points=points, pool=place)
    return Offer(
        title,
        completion,
        partial(context.session.play, step, action),
        partial(_preview, context.campaign, who, action, points),
        "" if who[1:] else describe_points(who[0], context.campaign.settings),
        fit,
        sure,
    )


def _preview(
    campaign: Campaign, who: list[Character], action: Action, points: harm.Amount
) -> Preview:
    if points is None:
        return Preview(detail="Asks for the points. You can also type them here, or dice.")
    if who[1:] and isinstance(points, int):
        return Preview(detail=f"{counted(points, 'point')} for each of them.")
    preview = rehearse(campaign, action)
    if preview != Preview() or not isinstance(points, int):
        return preview
    # Nothing has happened yet, so the wound waits for its statistic.
    choices = (choice(who[0], statistic, points, campaign.settings) for statistic in range(3))
    outcomes = [
        f"{c.name} {c.before.current} → {c.after.current}, {c.effect}" for c in choices if c.is_open
    ]
    return Preview("  ·  ".join(outcomes), "Asks which statistic takes it.")
