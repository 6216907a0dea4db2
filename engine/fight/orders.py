"""The orders that a fighter has between rounds: target, side, conditions, flight."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.core.phrases import parse_whole
from engine.core.referee import Referee
from engine.journal.visibility import with_hidden, with_revealed
from engine.journal.writing import record
from engine.party.game import Status
from engine.party.health import status
from engine.party.roster import tidy_name
from engine.state.campaign import Campaign
from engine.state.fight import (
    FOES,
    PARTY,
    Condition,
    Fighter,
)
from engine.state.journal import Event


def get_fighter(campaign: Campaign, character_id: str) -> Fighter:
    if character_id not in campaign.fight.by_id:
        raise Invalid(f"{campaign.character(character_id).name} is not in the fight.")
    return campaign.fight.by_id[character_id]


def with_fighters(campaign: Campaign, fighters: Sequence[Fighter]) -> Campaign:
    return replace(campaign, fight=replace(campaign.fight, fighters=tuple(fighters)))


def change_fighter(campaign: Campaign, character_id: str, **changes: object) -> Campaign:
    changed = replace(get_fighter(campaign, character_id), **changes)
    fighters = campaign.fight.fighters
    return with_fighters(campaign, [changed if f.id == character_id else f for f in fighters])


def set_hidden(campaign: Campaign, character_id: str, hidden: bool) -> Campaign:
    if get_fighter(campaign, character_id).hidden == hidden:
        return campaign
    journal = (with_hidden if hidden else with_revealed)(campaign.journal, character_id)
    return change_fighter(replace(campaign, journal=journal), character_id, hidden=hidden)


def side_named(campaign: Campaign, text: str) -> str:
    """`foes` is the side Foes, not a new one that would attack it."""
    name = tidy_name(text)
    sides = (PARTY, FOES, *(fighter.side for fighter in campaign.fight.fighters))
    return next((side for side in sides if side.casefold() == name.casefold()), name)


def set_target(campaign: Campaign, character_id: str, target_id: str | None) -> Campaign:
    """None goes back to the suggestion."""
    finishing = False
    if target_id is not None:
        target = campaign.character(target_id)
        if target_id == character_id:
            raise Invalid(f"{target.name} cannot be their own target.")
        if get_fighter(campaign, target_id).fled:
            raise Invalid(f"{target.name} has fled.")
        if status(target, campaign.settings) is Status.DEAD:
            raise Invalid(f"{target.name} is already dead.")
        finishing = status(target, campaign.settings) is Status.UNCONSCIOUS
    return change_fighter(
        campaign, character_id, target=target_id, finishing=finishing, holds=False
    )


def hold(campaign: Campaign, character_id: str) -> Campaign:
    return change_fighter(campaign, character_id, target=None, finishing=False, holds=True)


def set_side(campaign: Campaign, character_id: str, text: str) -> Campaign:
    """Old targets go, so that nobody goes on hitting a new ally."""
    side = side_named(campaign, text)
    if side == get_fighter(campaign, character_id).side:
        return campaign
    fighters = [
        replace(f, target=None) if f.target == character_id and f.side == side else f
        for f in campaign.fight.fighters
    ]
    return change_fighter(with_fighters(campaign, fighters), character_id, side=side, target=None)


def parse_conditions(text: str) -> tuple[Condition, ...]:
    """Read `prone, blinded 3`: a number after a condition is its length in rounds."""
    conditions = []
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        timed = re.fullmatch(r"(.*?\S)(?: for)?[ (]+(\d+)(?: ?(?:r|rounds?))?\)?", part)
        if timed:
            conditions.append(Condition(tidy_name(timed[1]), parse_whole(timed[2], 1, 9999)))
        else:
            conditions.append(Condition(tidy_name(part)))
    return tuple(conditions)


def format_conditions(conditions: Sequence[Condition]) -> str:
    return ", ".join(f"{c.text} ({c.rounds})" if c.rounds else c.text for c in conditions)


def flee(campaign: Campaign, referee: Referee, *, character_id: str) -> Campaign:
    """Flee, or come back after fleeing."""
    character, fled = campaign.character(character_id), not get_fighter(campaign, character_id).fled
    if fled and status(character, campaign.settings) is not Status.CONSCIOUS:
        referee.forbid(f"{character.name} is not conscious and cannot move.")
    campaign = change_fighter(campaign, character_id, fled=fled, target=None)
    text = f"{character.name} {'flees' if fled else 'rejoins the fight'}."
    return record(campaign, referee, Event.FIGHT, text, about=[character])
