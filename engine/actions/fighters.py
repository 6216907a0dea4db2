"""Who is in the fight, and the orders that each fighter has between rounds."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from engine.actions.characters import named, numbered_names, tidy_name
from engine.actions.journal import made_secret, record
from engine.errors import Invalid
from engine.phrases import counted, listed, parse_whole, quoted
from engine.referee import Referee
from engine.rules.wounds import Status, status
from engine.state.campaign import Campaign
from engine.state.character import Character, Kind
from engine.state.fight import (
    FOES,
    MAX_FIGHTERS,
    PARTY,
    Condition,
    Encounter,
    Fight,
    Fighter,
    Group,
)
from engine.state.journal import Entry, Topic
from engine.state.record import drop, get, new_id, put

_PLURAL_ENDINGS = (
    ("$", ""),
    ("s$", ""),
    ("es$", ""),
    ("ves$", "f"),
    ("ies$", "y"),
    ("men$", "man"),
)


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


def default_side(campaign: Campaign, character_id: str) -> str:
    return PARTY if campaign.character(character_id).kind is Kind.PLAYER else FOES


def side_named(campaign: Campaign, text: str) -> str:
    """`foes` is the side Foes, not a new one that would attack it."""
    name = tidy_name(text)
    sides = (PARTY, FOES, *(fighter.side for fighter in campaign.fight.fighters))
    return next((side for side in sides if side.casefold() == name.casefold()), name)


def add_group(campaign: Campaign, group: Group) -> Campaign:
    """A bestiary entry joins as numbered copies. Anyone else joins in person, and only once."""
    character = campaign.character(group.character)
    fighters = campaign.fight.fighters
    if len(fighters) + group.count > MAX_FIGHTERS:
        raise Invalid(f"A fight holds {MAX_FIGHTERS:,} fighters at most.")
    if character.is_template:
        names = islice(numbered_names(campaign, character.name), group.count)
        copies = [replace(character, id=new_id(), name=n, copy_of=character.id) for n in names]
        campaign = replace(campaign, characters=(*campaign.characters, *copies))
        ids = [copy.id for copy in copies]
    else:
        ids = [] if character.id in campaign.fight.by_id else [character.id]
    side = side_named(campaign, group.side)
    joining = [Fighter(i, side, hidden=group.hidden, range_dice=group.range_dice) for i in ids]
    return with_fighters(campaign, [*fighters, *joining])


def add_party(campaign: Campaign) -> Campaign:
    for character in campaign.party:
        if status(character) is not Status.DEAD:
            campaign = add_group(campaign, Group(character.id, side=PARTY))
    return campaign


def _announce(before: Campaign, after: Campaign, referee: Referee) -> Campaign:
    joined = after.fight.fighters[len(before.fight.fighters) :]
    for hidden in (False, True):
        if group := [after.character(f.id) for f in joined if f.hidden == hidden]:
            names = [character.name for character in group]
            text = f"{listed(names, 8)} {'joins' if len(names) == 1 else 'join'} the fight."
            after = record(after, referee, Topic.MELEE, text, about=group)
    return after


def _is_arrival(entry: Entry) -> bool:
    return entry.topic is Topic.MELEE and entry.text.endswith(
        (" joins the fight.", " join the fight.")
    )


def join(
    campaign: Campaign,
    referee: Referee,
    *,
    character_id: str,
    count: int = 1,
    side: str | None = None,
    hidden: bool = False,
) -> Campaign:
    """While rolls are secret, anyone but a player character comes in hidden."""
    character = campaign.character(character_id)
    hidden = hidden or (referee.secret and character.kind is not Kind.PLAYER)
    if count < 1:
        raise Invalid("Add at least one.")
    if not character.is_template:
        if count > 1:
            raise Invalid(f"There is only one {character.name}. Only creatures come in numbers.")
        if character_id in campaign.fight.by_id:
            raise Invalid(f"{character.name} is already in the fight.")
    group = Group(character_id, count, side or default_side(campaign, character_id), hidden)
    return _announce(campaign, add_group(campaign, group), referee)


def parse_arrivals(campaign: Campaign, text: str) -> tuple[Character, int]:
    """Read `4 bandits`, `wolf x3`, `2 b` or `Brann`: who, and how many."""
    tidy = " ".join(text.casefold().split())
    exact = named(campaign, tidy)
    if exact and not exact.copy_of:
        return exact, 1
    match = re.fullmatch(r"(?:add )?(?:(\d+) ?(?:[x×] )?)?(.*?)(?: [x×]? ?(\d+))?", tidy)
    assert match is not None
    count, name = parse_whole(match[1] or match[3] or "1", 1, MAX_FIGHTERS), match[2]
    able = [c for c in campaign.characters if c.is_template or (count == 1 and not c.copy_of)]
    singulars = {re.sub(*ending, name) for ending in _PLURAL_ENDINGS}
    for fits in (singulars.__contains__, lambda other: other.startswith(name), lambda o: name in o):
        found = [character for character in able if name and fits(character.name.casefold())]
        found = [c for c in found if c.id not in campaign.fight.by_id] or found
        if len(found) == 1:
            return found[0], count
        if found:
            raise Invalid(f"Which one? That fits {listed(c.name for c in found[:6])}.")
    where = "in the bestiary" if count > 1 else "on the roster"
    raise Invalid(f"Nobody {where} is called {quoted(name)}. Add them on the Character tab.")


def join_party(campaign: Campaign, referee: Referee) -> Campaign:
    if not campaign.party:
        raise Invalid("There are no player characters yet. Add them on the Character tab.")
    after = add_party(campaign)
    if after.fight == campaign.fight:
        raise Invalid("The whole party is already in the fight.")
    return _announce(campaign, after, referee)


def staged(campaign: Campaign, encounter: Encounter) -> Campaign:
    """The campaign with the party and this encounter in the fight."""
    campaign = add_party(campaign)
    for group in encounter.groups:
        campaign = add_group(campaign, group)
    name = campaign.fight.name or encounter.name
    return replace(campaign, fight=replace(campaign.fight, name=name))


def start_encounter(campaign: Campaign, referee: Referee, *, encounter_id: str) -> Campaign:
    return _announce(campaign, staged(campaign, get(campaign.encounters, encounter_id)), referee)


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


def set_target(campaign: Campaign, character_id: str, target_id: str | None) -> Campaign:
    """None goes back to the suggestion."""
    finishing = False
    if target_id is not None:
        target = campaign.character(target_id)
        if target_id == character_id:
            raise Invalid(f"{target.name} cannot be their own target.")
        if get_fighter(campaign, target_id).fled:
            raise Invalid(f"{target.name} has fled.")
        if status(target) is Status.DEAD:
            raise Invalid(f"{target.name} is already dead.")
        finishing = status(target) is Status.UNCONSCIOUS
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
    if fled and status(character) is not Status.CONSCIOUS:
        referee.forbid(f"{character.name} is not conscious and cannot move.")
    campaign = change_fighter(campaign, character_id, fled=fled, target=None)
    text = f"{character.name} {'flees' if fled else 'rejoins the fight'}."
    return record(campaign, referee, Topic.MELEE, text, about=[character])


def _never_revealed(campaign: Campaign, leaving: Iterable[str]) -> Campaign:
    """The fight knows who is hidden only while they are in it, so the journal takes over."""
    hidden = map(campaign.character, campaign.fight.hidden_ids.intersection(leaving))
    if names := {character.name for character in hidden if character.kind is not Kind.PLAYER}:
        return replace(campaign, journal=made_secret(campaign.journal, names, _is_arrival))
    return campaign


def leave(campaign: Campaign, character_id: str) -> Campaign:
    """A copy from the bestiary exists only for its fight."""
    campaign = _never_revealed(campaign, [character_id])
    if campaign.character(character_id).copy_of:
        return campaign.without(character_id)
    return replace(campaign, fight=campaign.fight.without(character_id))


def end_fight(campaign: Campaign, referee: Referee) -> Campaign:
    fight = campaign.fight
    if not fight.fighters:
        raise Invalid("There is no fight to end.")
    if fight.blows:
        referee.forbid("Blows that were won this round have not landed yet.")
    campaign = _never_revealed(campaign, fight.by_id)
    campaign = replace(campaign, fight=Fight(automatic_choice=fight.automatic_choice))
    mentioned = {character_id for _, character_id in campaign.mentions()}
    copies = {c.id for c in campaign.characters if c.copy_of}
    for character_id in copies & mentioned:
        campaign = campaign.without(character_id)
    campaign = replace(
        campaign, characters=tuple(c for c in campaign.characters if c.id not in copies)
    )
    text = f"The fight ends after {counted(fight.round - (not fight.mid_round), 'round')}."
    return record(campaign, referee, Topic.MELEE, text)
