"""`hurt brann 4`, `heal lio 1d6 body` and `revive lio`."""

import re
from collections.abc import Iterator
from functools import partial

from engine.actions import wounds
from engine.actions.journal import is_hidden, roll_dice
from engine.actions.perform import Action
from engine.dice import Dice, parse_dice
from engine.errors import Invalid
from engine.phrases import parse_whole
from engine.referee import Referee
from engine.rules.wounds import choice
from engine.state.campaign import Campaign
from engine.state.character import MAX_POINTS, Character
from gui import play
from gui.command_bar.context import Context
from gui.command_bar.matching import find, is_certain
from gui.command_bar.offers import Offer, Preview, refusal, rehearse

_TERM = r"(?>\d*d(?:\d+|%)|\d+ ?(?:dice|die)\b|\d+(?:\.\d+)?)"
_AMOUNT_AND_PLACE = re.compile(
    rf"([-+−]?{_TERM}(?: ?[-+−–][-+ ]*{_TERM})*+) ?(?:on )?(\D.*|)", re.IGNORECASE
)
_POINTS = re.compile(r"[-+−]?[\d.]+")
_HIT_POINTS = "hp"


def hurt(context: Context, text: str) -> Iterator[Offer]:
    return _offers(context, "hurt", text)


def heal(context: Context, text: str) -> Iterator[Offer]:
    return _offers(context, "heal", text)


def revive(context: Context, text: str) -> Iterator[Offer]:
    for meant in context.people.meant([(text, None)]):
        who = meant.character
        yield Offer(
            f"Revive {who.name}",
            f"revive {who.name}",
            partial(play.revive, context.session, who),
            partial(rehearse, context.campaign, partial(wounds.revive, character_id=who.id)),
            fit=meant.fit,
            sure=meant.sure,
        )


def _readings(context: Context, text: str) -> Iterator[tuple[str, tuple[str, str]]]:
    """A name, with its amount and place. A name can end in a number too, so there may be two."""
    settings, words = context.campaign.settings, text.split()
    places = [*settings.statistic_names * settings.sting, *[_HIT_POINTS] * settings.adnd]
    yield text, ("", "")
    for at in range(1, len(words)):
        if rest := _AMOUNT_AND_PLACE.fullmatch(" ".join(words[at:])):
            name, (amount, where) = " ".join(words[:at]).removesuffix(" for"), rest.groups()
            if not where:
                yield name, (amount, "")
            elif is_certain(list((found := find(where, places)).values())):
                yield name, (amount, places[next(iter(found))])


def _offers(context: Context, verb: str, text: str) -> Iterator[Offer]:
    for meant in context.people.meant(_readings(context, text)):
        who, (amount, place) = meant.character, meant.rest
        completion = " ".join(filter(None, (verb, who.name, amount, place))) + " " * (not amount)
        title = f"{verb.capitalize()} {who.name}"
        title += f" for {amount}" * bool(amount) + f" ({place})" * bool(place)
        try:
            if who.is_template:
                raise Invalid(f"{who.name} is a bestiary entry. Add one to the fight first.")
            action = _action(context.campaign, verb, who, amount, place) if amount else None
        except Invalid as error:
            yield refusal(title, completion, str(error), meant.fit)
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
            wounds.describe_points(who, context.campaign.settings),
            meant.fit,
            meant.sure,
        )


def _action(campaign: Campaign, verb: str, who: Character, amount: str, place: str) -> Action:
    names = campaign.settings.statistic_names
    if place in names or not (place or wounds.counts_hit_points(who, campaign.settings)):
        statistic = names.index(place) if place else None
        change = partial(wounds.hurt if verb == "hurt" else wounds.heal, statistic=statistic)
    else:
        change = partial(wounds.lose_hit_points if verb == "hurt" else wounds.heal_hit_points)
    change = partial(change, character_id=who.id)
    if _POINTS.fullmatch(amount):
        return partial(change, points=parse_whole(amount, 1, MAX_POINTS))
    return partial(_rolled, who=who, dice=parse_dice(amount), change=change)


def _rolled(
    campaign: Campaign, referee: Referee, *, who: Character, dice: Dice, change: partial[Campaign]
) -> Campaign:
    referee.secret |= is_hidden(campaign, [who])
    campaign = roll_dice(campaign, referee, notation=str(dice))
    points = campaign.journal.last(1)[0].rolls[0].total
    return change(campaign, referee, points=points) if points > 0 else campaign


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
