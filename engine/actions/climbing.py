"""Setting a cliff, climbing it, and falling off it."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from engine.actions import wounds
from engine.actions.characters import tidy_name, unique_name
from engine.actions.journal import record
from engine.actions.missing import need_score
from engine.actions.rolling import roll_under
from engine.breakdown import Rule
from engine.dice import D100, d6
from engine.errors import Invalid
from engine.lengths import parse_length
from engine.phrases import counted, name_and_number, parse_whole, quoted
from engine.referee import Referee
from engine.rules import climbing, climbing_party
from engine.rules.climbing_party import FIRST_CLIFF, ClimbRow, Stage, assess_climber, assess_party
from engine.state.campaign import Campaign
from engine.state.climbing import (
    MAX_HEIGHT_FT,
    MAX_OWN_MODIFIERS,
    Attempt,
    Cliff,
    Feature,
    OwnModifier,
    Surface,
)
from engine.state.journal import Topic
from engine.state.record import drop, get

_OPPOSITES = {
    Feature.SLOPED_INWARD: Feature.SLOPED_OUTWARD,
    Feature.SLOPED_OUTWARD: Feature.SLOPED_INWARD,
}


def cliff_of(campaign: Campaign, cliff_id: str) -> Cliff:
    return get(campaign.cliffs or (FIRST_CLIFF,), cliff_id)


def with_cliff(campaign: Campaign, cliff: Cliff) -> Campaign:
    """Save a cliff. It goes last, which is how the campaign reopens on it."""
    return replace(campaign, cliffs=(*drop(campaign.cliffs, cliff.id), cliff))


def add_cliff(campaign: Campaign, cliff_id: str) -> Campaign:
    taken = {cliff.name.casefold() for cliff in campaign.cliffs}
    names = (f"Cliff {number}" for number in range(len(taken) + 1, 2 * len(taken) + 2))
    return with_cliff(
        campaign, Cliff(cliff_id, next(n for n in names if n.casefold() not in taken))
    )


def delete_cliff(campaign: Campaign, cliff_id: str) -> Campaign:
    return replace(campaign, cliffs=drop(campaign.cliffs, cliff_id))


def renamed(campaign: Campaign, cliff: Cliff, text: str) -> Cliff:
    return replace(cliff, name=unique_name(campaign.cliffs, cliff.id, text, "a cliff"))


def with_feature(cliff: Cliff, feature: Feature, present: bool) -> Cliff:
    """A wall cannot slope both ways."""
    kept = set(cliff.features)
    kept = kept - {_OPPOSITES.get(feature)} | {feature} if present else kept - {feature}
    return replace(cliff, features=tuple(each for each in Feature if each in kept))


def with_surface(cliff: Cliff, surface: Surface) -> Cliff:
    """The new surface's obvious modifier takes the place of the old one's."""
    if surface is cliff.surface:
        return cliff
    for chosen, present in ((cliff.surface, False), (surface, True)):
        if feature := climbing.OBVIOUS_FEATURES.get(chosen):
            cliff = with_feature(cliff, feature, present)
    return replace(cliff, surface=surface)


def parse_own_modifiers(text: str) -> tuple[OwnModifier, ...]:
    """Read `wind -10, darkness -15`, or a bare `+5`."""
    parts = [part.strip() for part in text.replace("−", "-").replace(";", ",").split(",")]
    if len(parts := [part for part in parts if part]) > MAX_OWN_MODIFIERS:
        raise Invalid(f"A cliff takes {MAX_OWN_MODIFIERS} modifiers of your own at most.")
    return tuple(map(_parse_own_modifier, parts))


def _parse_own_modifier(text: str) -> OwnModifier:
    figure = text.rstrip("% ")
    is_bare = figure.lstrip("+-").isdecimal()
    name, value = name_and_number(f"GM's modifier {figure}" if is_bare else figure)
    if value is None:
        raise Invalid(f"{quoted(text)} needs a number up to 999. Type something like wind -10.")
    return OwnModifier(tidy_name(name), value)


def format_own_modifiers(modifiers: tuple[OwnModifier, ...]) -> str:
    return ", ".join(f"{own.name} {own.value:+}" for own in modifiers)


def with_tried(cliff: Cliff, character_id: str, **fields: object) -> Cliff:
    """Set fields of one Climber. None goes back to the sheet."""
    return cliff.with_climber(replace(cliff.climber(character_id), **fields))


def with_passenger(
    campaign: Campaign, cliff: Cliff, carrier_id: str, passenger_id: str | None
) -> Cliff:
    """A passenger whom someone else carries changes hands."""
    if passenger_id == cliff.climber(carrier_id).carrying:
        return cliff
    cliff = _put_down(campaign, cliff, carrier_id)
    if passenger_id is None:
        return cliff
    if passenger_id == carrier_id:
        raise Invalid("Nobody can carry themselves.")
    if (carrier := assess_climber(campaign, cliff, carrier_id)).carrier:
        raise Invalid(f"{carrier.character.name} is being carried.")
    passenger = assess_climber(campaign, cliff, passenger_id)
    if passenger.passenger:
        raise Invalid(f"{passenger.character.name} is carrying {passenger.passenger.name}.")
    if passenger.carrier:
        cliff = _put_down(campaign, cliff, passenger.carrier.id)
        passenger = assess_climber(campaign, cliff, passenger_id)
    if (carrier.stage is Stage.UP) != (passenger.stage is Stage.UP):
        # They meet at the foot, so for the one who was up it is another climb.
        descending = carrier_id if carrier.stage is Stage.UP else passenger_id
        cliff = with_tried(cliff, descending, attempt=None, on_rope=None)
    return with_tried(cliff, carrier_id, carrying=passenger_id)


def _put_down(campaign: Campaign, cliff: Cliff, carrier_id: str) -> Cliff:
    """A passenger who has been carried up stays up, on the carrier's roll."""
    carrier = cliff.climber(carrier_id)
    if carrier.carrying and carrier.attempt and carrier.attempt.success:
        cliff = with_tried(
            cliff, carrier.carrying, attempt=carrier.attempt, on_rope=carrier.on_rope
        )
        cliff = with_joining(campaign, cliff, carrier.carrying, True)
    return with_tried(cliff, carrier_id, carrying=None)


def with_joining(campaign: Campaign, cliff: Cliff, character_id: str, joins: bool) -> Cliff:
    """One who stays behind neither carries nor is carried."""
    if not joins:
        if carrier := assess_climber(campaign, cliff, character_id).carrier:
            cliff = with_tried(cliff, carrier.id, carrying=None)
        cliff = _put_down(campaign, cliff, character_id)
    unasked = climbing_party.joins_unasked(campaign.character(character_id), campaign.settings)
    return with_tried(cliff, character_id, joins=None if joins == unasked else joins)


def started_again(cliff: Cliff) -> Cliff:
    """Everyone at the foot and as on their sheets, and no rope."""
    return replace(cliff, climbers=(), led_by="")


def _parse_rate(text: str) -> Fraction:
    if not (inches := parse_length(text)):
        raise Invalid("A rate is more than 0 feet a round.")
    return Fraction(inches) / 12


def _require_allowed(referee: Referee, row: ClimbRow) -> None:
    name = row.character.name
    if row.carrier:
        raise Invalid(f"{name} is carried by {row.carrier.name}, and does not roll.")
    if row.assessment.barred:
        referee.forbid(f"{name} is not allowed to climb. {row.assessment.barred}.")
    if row.stage is Stage.UP:
        referee.forbid(f"{name} is already up.")
    elif row.stage is Stage.FAILED:
        referee.forbid(f"{name} has failed, and may try again only once the chance has improved.")


def climb(
    campaign: Campaign, referee: Referee, *, cliff_id: str, character_id: str, modifier: int = 0
) -> Campaign:
    """One climber's check. A mountaineer who gets up leaves a rope for the rest."""
    cliff = cliff_of(campaign, cliff_id)
    row = assess_climber(campaign, cliff, character_id)
    if row.lacks_score and not row.carrier:
        campaign, _ = need_score(campaign, referee, character_id, climbing_party.MOUNTAINEERING)
        row = assess_climber(campaign, cliff, character_id)
    _require_allowed(referee, row)
    character, assessment = row.character, row.assessment
    rate = assessment.feet_per_round
    if assessment.multiplier is None:
        question = f"The rules give no rate here. How many feet a round for {character.name}?"
        rate = referee.ask(question, _parse_rate)
    how = "on the rope" if row.profile.on_rope else "leading" if row.can_lead else "free"
    check = roll_under(
        referee,
        assessment.working,
        who=character.name,
        why=f"climb, {how}",
        typed=character.typed,
        modifier=modifier,
        die=D100,
    )
    attempt = Attempt(assessment.chance, check.needs, check.roll.natural, check.success)
    cliff = with_joining(
        campaign, with_tried(cliff, character_id, attempt=attempt), character_id, True
    )
    carrying = f", carrying {row.passenger.name}" if row.passenger else ""
    verb = "climbs" if check.success else "finds no route up"
    text = f"{character.name} {verb} {cliff.name} ({how}{carrying}): {check}."
    if check.success:
        # The row goes on showing the climb as it was made, whoever leads later.
        cliff = with_tried(cliff, character_id, on_rope=row.profile.on_rope)
        if rate:
            rounds = counted(climbing.rounds_to_climb(cliff.height_ft, rate), "round")
            text += f" {cliff.height_ft:,} ft at {climbing.feet_text(rate)} a round takes {rounds}."
        if row.can_lead and not cliff.led_by:
            cliff = replace(cliff, led_by=character.name)
            text += " The rope is fixed."
    about = [character, row.passenger] if row.passenger else [character]
    campaign = with_cliff(campaign, cliff)
    return record(campaign, referee, Topic.CLIMB, text, about=about, working=[check.working])


def climb_party(
    campaign: Campaign, referee: Referee, *, cliff_id: str, pausing: bool = False
) -> Campaign:
    """Mountaineers try until one has led; then everyone else who has a chance.

    With `pausing`, it stops before the second roll that must be typed, to be run again.
    """
    start, rows = campaign, assess_party(campaign, cliff_of(campaign, cliff_id))
    if climbing_party.next_to_climb(rows) is None:
        raise Invalid("Nobody is left who can try this climb.")
    for each in (*climbing_party.leaders(rows), *rows):
        if assess_climber(campaign, cliff_of(campaign, cliff_id), each.id).can_try:
            if pausing and campaign is not start and referee.would_ask(each.character.typed):
                break
            campaign = climb(campaign, referee, cliff_id=cliff_id, character_id=each.id)
    return campaign


def fall(
    campaign: Campaign,
    referee: Referee,
    *,
    cliff_id: str,
    character_id: str,
    feet: int | None = None,
    hit_points: bool = False,
) -> Campaign:
    """Roll a fall and apply it. `hit_points` spares the statistics of a sheet that has both."""
    cliff, character = cliff_of(campaign, cliff_id), campaign.character(character_id)
    if feet is None:
        question = f"How many feet does {character.name} fall? {cliff.name} is {cliff.height_ft:,}."
        feet = referee.ask(question, partial(parse_whole, low=1, high=MAX_HEIGHT_FT))
    if attempt := cliff.climber(character_id).attempt:
        fallen = replace(attempt, success=False, fell=True)
        on_rope = None if attempt.success else cliff.climber(character_id).on_rope
        cliff = with_tried(cliff, character_id, attempt=fallen, on_rope=on_rope)
        campaign = with_cliff(campaign, cliff)
    text, points, working = f"{character.name} falls {feet:,} ft from {cliff.name}", 0, []
    if dice := climbing.falling_dice(feet):
        roll = referee.roll(
            d6(dice), who=character.name, why=f"a fall of {feet:,} ft", typed=character.typed
        )
        points, working = max(0, roll.total), [roll.working("Falling damage", Rule.CLIMBING)]
    text += f": {points} damage." if points else ", unhurt."
    campaign = record(campaign, referee, Topic.CLIMB, text, about=[character], working=working)
    if not points:
        return campaign
    hit_points = hit_points or wounds.counts_hit_points(character, campaign.settings)
    apply = wounds.lose_hit_points if hit_points else wounds.hurt
    return apply(campaign, referee, character_id=character_id, points=points, cause="a fall")
