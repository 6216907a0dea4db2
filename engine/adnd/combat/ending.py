"""The end of a fight, and its experience."""

from engine.adnd.combat.skirmish import sheets
from engine.adnd.sheet.experience import award_experience, parse_award
from engine.adnd.sheet.figures import experience_value
from engine.core.phrases import counted, listed
from engine.core.referee import Referee
from engine.party.game import Status
from engine.party.health import can_act, status
from engine.state.campaign import Campaign
from engine.state.character import Character, Kind
from engine.state.fight import PARTY


def _worth(foes: list[Character]) -> int:
    return sum(value.total for foe in foes if (value := experience_value(foe)))


def sharers(campaign: Campaign) -> list[Character]:
    """The party's living characters. An NPC takes a share if it has a class to spend it on."""
    return [
        each
        for each in sheets(campaign, (f for f in campaign.fight.fighters if f.side == PARTY))
        if each.kind is Kind.PLAYER or (each.kind is Kind.NPC and each.classes)
        if status(each, campaign.settings) is not Status.DEAD
    ]


def end_fight(campaign: Campaign, referee: Referee) -> Campaign:
    """Offers what the fallen and the routed are worth, for the GM to take or change."""
    foes = [fighter for fighter in campaign.fight.fighters if fighter.side != PARTY]
    fallen = [each for each in sheets(campaign, foes) if not can_act(campaign, each)]
    fled = [each for each in sheets(campaign, (f for f in foes if f.fled)) if each not in fallen]
    worth, party = _worth(fallen) + _worth(fled), sharers(campaign)
    if not worth or not party:
        return campaign
    parts = [
        f"{_worth(them):,} for {len(them):,} {how}"
        for them, how in ((fallen, "fallen"), (fled, "fled"))
        if them
    ]
    question = f"Experience to share among {counted(len(party), 'character')}: {listed(parts)}"
    points = referee.ask(question, _parse_experience, suggestion=str(worth))
    if not points:
        return campaign
    return award_experience(campaign, referee, points=points, character_ids=[c.id for c in party])


def _parse_experience(text: str) -> int:
    return 0 if text.strip() == "0" else parse_award(text)
