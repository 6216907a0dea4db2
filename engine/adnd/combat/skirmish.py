"""Reading and changing the AD&D part of the fight."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from engine.party.health import can_act
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.fight import Fighter
from engine.state.skirmish import Plan


def changed(campaign: Campaign, **changes: object) -> Campaign:
    fight = campaign.fight
    return replace(campaign, fight=replace(fight, adnd=replace(fight.adnd, **changes)))


def with_plan(campaign: Campaign, plan: Plan) -> Campaign:
    """A plan that holds nothing is dropped."""
    others = tuple(each for each in campaign.fight.adnd.plans if each.id != plan.id)
    return changed(campaign, plans=others if plan == Plan(plan.id) else (*others, plan))


def by_side(fighters: Iterable[Fighter]) -> dict[str, list[Fighter]]:
    sides = defaultdict(list)
    for fighter in fighters:
        sides[fighter.side].append(fighter)
    return dict(sides)


def stands(campaign: Campaign, fighter: Fighter) -> bool:
    return not fighter.fled and can_act(campaign, campaign.character(fighter.id))


def sheets(campaign: Campaign, fighters: Iterable[Fighter]) -> list[Character]:
    return [campaign.character(fighter.id) for fighter in fighters]
