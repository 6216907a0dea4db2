"""What the players may see. Their screen is given nothing else."""

from itertools import islice

from msgspec import Struct

from engine.journal.visibility import as_players_see
from engine.party.health import health
from engine.state.campaign import Campaign
from engine.state.character import Character, Kind
from engine.state.journal import Entry


class SeenFighter(Struct, frozen=True):
    """Someone in the fight who is not a player character: a name and a rough state."""

    id: str
    name: str
    state: str


def party(campaign: Campaign) -> list[Character]:
    return [member for member in campaign.party if member.id not in campaign.fight.hidden_ids]


def others(campaign: Campaign) -> list[SeenFighter]:
    seen = []
    for fighter in campaign.fight.fighters if campaign.settings.sting else ():
        character = campaign.character(fighter.id)
        if not fighter.hidden and character.kind is not Kind.PLAYER:
            state = "Fled" if fighter.fled else health(character, campaign.settings).value
            seen.append(SeenFighter(character.id, character.name, state))
    return seen


def rolls(campaign: Campaign, count: int) -> list[Entry]:
    """The latest public rolls, newest first."""
    seen = map(as_players_see, campaign.journal.in_view(campaign.settings.rule_sets))
    return list(islice((entry for entry in seen if entry and entry.rolls), count))
