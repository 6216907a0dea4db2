"""Encounters prepared ahead."""

from collections import Counter

from msgspec.structs import replace

from engine.core.referee import Referee
from engine.fight.fighters import add_group, add_party, announce
from engine.state.campaign import Campaign
from engine.state.character import Kind
from engine.state.fight import (
    Encounter,
    Group,
)
from engine.state.record import drop, get, put


def staged(campaign: Campaign, encounter: Encounter) -> Campaign:
    """The campaign with the party and this encounter in the fight."""
    campaign = add_party(campaign)
    for group in encounter.groups:
        campaign = add_group(campaign, group)
    name = campaign.fight.name or encounter.name
    return replace(campaign, fight=replace(campaign.fight, name=name))


def start_encounter(campaign: Campaign, referee: Referee, *, encounter_id: str) -> Campaign:
    return announce(campaign, staged(campaign, get(campaign.encounters, encounter_id)), referee)


def save_encounter(campaign: Campaign, encounter: Encounter) -> Campaign:
    return replace(campaign, encounters=put(campaign.encounters, encounter))


def delete_encounter(campaign: Campaign, encounter_id: str) -> Campaign:
    return replace(campaign, encounters=drop(campaign.encounters, encounter_id))


def groups_in_fight(campaign: Campaign) -> tuple[Group, ...]:
    """Everyone but the player characters, as the groups of an encounter."""
    templates = {character.id for character in campaign.bestiary}
    groups: Counter[Group] = Counter()
    for fighter in campaign.fight.fighters:
        character = campaign.character(fighter.id)
        source = character.copy_of or character.id
        if character.kind is not Kind.PLAYER and (source in templates or not character.copy_of):
            groups[Group(source, 1, fighter.side, fighter.hidden, fighter.range_dice)] += 1
    return tuple(replace(group, count=count) for group, count in groups.items())
