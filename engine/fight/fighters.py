"""Who joins the fight, and who leaves it."""

import re
from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.core.phrases import counted, listed, parse_whole, quoted
from engine.core.referee import Referee
from engine.fight.orders import set_hidden, side_named, with_fighters
from engine.journal.writing import record
from engine.party.game import Status
from engine.party.health import status
from engine.party.roster import named, numbered_names
from engine.state.campaign import Campaign
from engine.state.character import Character, Kind
from engine.state.fight import (
    FOES,
    MAX_FIGHTERS,
    PARTY,
    Fight,
    Fighter,
    Group,
)
from engine.state.journal import Event
from engine.state.record import new_id

_PLURAL_ENDINGS = (
    ("$", ""),
    ("s$", ""),
    ("es$", ""),
    ("ves$", "f"),
    ("ies$", "y"),
    ("men$", "man"),
)


def default_side(campaign: Campaign, character_id: str) -> str:
    return PARTY if campaign.character(character_id).kind is Kind.PLAYER else FOES


def add_group(campaign: Campaign, group: Group) -> Campaign:
    """A bestiary entry joins as numbered copies. Anyone else joins in person, and only once.

    While rolls are secret, anyone but a player character comes in hidden.
    """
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
    hidden = group.hidden or (campaign.rolls_in_secret and character.kind is not Kind.PLAYER)
    joining = [Fighter(i, side, hidden=hidden, range_dice=group.range_dice) for i in ids]
    return with_fighters(campaign, [*fighters, *joining])


def add_party(campaign: Campaign) -> Campaign:
    for character in campaign.party:
        if status(character, campaign.settings) is not Status.DEAD:
            campaign = add_group(campaign, Group(character.id, side=PARTY))
    return campaign


def announce(before: Campaign, after: Campaign, referee: Referee) -> Campaign:
    joined = after.fight.fighters[len(before.fight.fighters) :]
    for hidden in (False, True):
        if group := [after.character(f.id) for f in joined if f.hidden == hidden]:
            names = [character.name for character in group]
            text = f"{listed(names, 8)} {'joins' if len(names) == 1 else 'join'} the fight."
            after = record(after, referee, Event.ARRIVAL, text, about=group)
    return after


def join(
    campaign: Campaign,
    referee: Referee,
    *,
    character_id: str,
    count: int = 1,
    side: str | None = None,
    hidden: bool = False,
) -> Campaign:
    character = campaign.character(character_id)
    if count < 1:
        raise Invalid("Add at least one.")
    if not character.is_template:
        if count > 1:
            raise Invalid(f"There is only one {character.name}. Only creatures come in numbers.")
        if character_id in campaign.fight.by_id:
            raise Invalid(f"{character.name} is already in the fight.")
    group = Group(character_id, count, side or default_side(campaign, character_id), hidden)
    return announce(campaign, add_group(campaign, group), referee)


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
    return announce(campaign, after, referee)


def _party_revealed(campaign: Campaign, leaving: Iterable[str]) -> Campaign:
    """A player character is back in view after a fight. Anyone else stays a secret."""
    for character_id in campaign.fight.hidden_ids.intersection(leaving):
        if campaign.character(character_id).kind is Kind.PLAYER:
            campaign = set_hidden(campaign, character_id, False)
    return campaign


def leave(campaign: Campaign, character_id: str) -> Campaign:
    """A copy from the bestiary exists only for its fight."""
    campaign = _party_revealed(campaign, [character_id])
    if campaign.character(character_id).copy_of:
        return campaign.without(character_id)
    return replace(campaign, fight=campaign.fight.without(character_id))


def end_fight(campaign: Campaign, referee: Referee) -> Campaign:
    fight = campaign.fight
    if not fight.fighters:
        raise Invalid("There is no fight to end.")
    if fight.blows:
        referee.forbid("Blows that were won this round have not landed yet.")
    campaign = _party_revealed(campaign, fight.by_id)
    campaign = replace(campaign, fight=Fight(automatic_choice=fight.automatic_choice))
    mentioned = {character_id for _, character_id in campaign.mentions()}
    copies = {c.id for c in campaign.characters if c.copy_of}
    for character_id in copies & mentioned:
        campaign = campaign.without(character_id)
    campaign = replace(
        campaign, characters=tuple(c for c in campaign.characters if c.id not in copies)
    )
    text = f"The fight ends after {counted(fight.round - (not fight.mid_round), 'round')}."
    return record(campaign, referee, Event.FIGHT_END, text)
