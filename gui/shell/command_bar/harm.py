"""`hurt brann 4`, `heal lio 1d6 body` and `revive lio`."""

import re
from collections.abc import Iterator
from functools import partial

from engine.action import Action
from engine.core.dice import DICE_PATTERN, parse_dice
from engine.core.errors import Invalid
from engine.core.phrases import parse_whole
from engine.party import harm
from engine.party.health import describe_points
from engine.state.campaign import Campaign
from engine.state.character import MAX_POINTS, Character
from engine.sting.wounds import actions as wounds
from engine.sting.wounds.rules import choice
from gui import play
from gui.shell.command_bar.context import Context
from gui.shell.command_bar.matching import find, is_certain
from gui.shell.command_bar.offers import Offer, Preview, refusal, rehearse

_AMOUNT_AND_PLACE = re.compile(rf"([-+−]?{DICE_PATTERN}) ?(?:on )?(\D.*|)", re.IGNORECASE)
_POINTS = re.compile(r"[-+−]?[\d.]+")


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


def _offers(context: Context, verb: str, text: str) -> Iterator[Offer]:
    for match in context.people.matches(_readings(context, text)):
        who, (amount, place) = match.character, match.rest
        completion = " ".join(filter(None, (verb, who.name, amount, place))) + " " * (not amount)
        title = f"{verb.capitalize()} {who.name}"
        title += f" for {amount}" * bool(amount) + f" ({place})" * bool(place)
        try:
            if who.is_template:
                raise Invalid(f"{who.name} is a bestiary entry. Add one to the fight first.")
            action = _action(verb, who, amount, place) if amount else None
        except Invalid as error:
            yield refusal(title, completion, str(error), match.fit)
            continue
        if action:
            run = partial(context.session.play, f"{verb.capitalize()} {who.name}", action)
        else:
            run = partial(play.hurt if verb == "hurt" else play.heal, context.session, who)
        yield Offer(
            title,
            completion,
            run,
            partial(_preview, context.campaign, who, action, amount),
            describe_points(who, context.campaign.settings),
            match.fit,
            match.sure,
        )


def _action(verb: str, who: Character, amount: str, pool: str) -> Action:
    points = parse_whole(amount, 1, MAX_POINTS) if _POINTS.fullmatch(amount) else parse_dice(amount)
    change = harm.hurt if verb == "hurt" else harm.heal
    return partial(change, character_id=who.id, points=points, pool=pool)


def _preview(campaign: Campaign, who: Character, action: Action | None, amount: str) -> Preview:
    if action is None:
        return Preview(detail="Asks for the points. You can also type them here, or dice.")
    preview = rehearse(campaign, action)
    if preview != Preview():
        return preview
    # Nothing has happened yet, so the wound waits for its statistic.
    choices = (choice(who, statistic, int(amount), campaign.settings) for statistic in range(3))
    outcomes = [
        f"{c.name} {c.before.current} → {c.after.current}, {c.effect}" for c in choices if c.is_open
    ]
    return Preview("  ·  ".join(outcomes), "Asks which statistic takes it.")
