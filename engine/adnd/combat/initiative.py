"""The dice that open a round: surprise, if the GM wants it, and initiative."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from engine.adnd.combat import rules
from engine.adnd.combat.attacks import attack_of
from engine.adnd.combat.skirmish import by_side, changed, stands
from engine.core.breakdown import Rule
from engine.core.distribution import totals
from engine.core.phrases import listed, percent
from engine.core.referee import Referee
from engine.fight.dice import Call, Tray, working
from engine.journal.writing import record
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.fight import Die, Fighter
from engine.state.journal import Event
from engine.state.skirmish import Turn

INITIATIVE = "initiative"
_MOST_NAMED = 20


class _Team(Struct, frozen=True):
    """Those who share one die. `speaker` stands for them in the journal."""

    name: str
    members: list[Fighter]
    speaker: Character
    call: Call


def _sides(campaign: Campaign, why: str, goal: Callable[[int], str]) -> list[_Team]:
    """A player throws the die of any side that has one."""
    teams = []
    for side, members in by_side(f for f in campaign.fight.fighters if not f.fled).items():
        standing = sorted((f for f in members if stands(campaign, f)), key=lambda f: f.hidden)
        if standing:
            seen = (campaign.character(f.id) for f in standing if f.hidden == standing[0].hidden)
            speaker = max(seen, key=lambda character: character.typed)
            roller = speaker if speaker.typed else None
            call = Call("", f"{why} {side}", roller, f"{why} for {side}", rules.D10, (), goal)
            teams.append(_Team(side, members, speaker, call))
    return teams


def _surprise_goal(modifier: int) -> str:
    chance = totals(rules.D10).chance(lambda roll: rules.is_surprised(roll + modifier))
    return f"{percent(chance)} to be surprised, and to lose the first round"


def _surprise_remark(total: int) -> str:
    return ", surprised" if rules.is_surprised(total) else ", not surprised"


def _initiative_goal(speed: int, modifier: int) -> str:
    return "The lowest goes first" + f", with a speed of {speed} added" * bool(speed)


def _teams(campaign: Campaign) -> list[_Team]:
    state = campaign.fight.adnd
    if state.rolling_surprise:
        return _sides(campaign, "surprise", _surprise_goal)
    surprised = state.surprised if campaign.fight.round == 1 else ()
    if not campaign.settings.initiative_by_fighter:
        sides = _sides(campaign, INITIATIVE, partial(_initiative_goal, 0))
        return [team for team in sides if team.name not in surprised]
    teams = []
    for fighter in campaign.fight.fighters:
        if fighter.side not in surprised and stands(campaign, fighter):
            character = campaign.character(fighter.id)
            speed = attack_of(character, fighter).speed
            goal = partial(_initiative_goal, speed.total)
            call = Call(fighter.id, INITIATIVE, character, INITIATIVE, rules.D10, speed.terms, goal)
            teams.append(_Team(character.name, [fighter], character, call))
    return teams


def calls(campaign: Campaign) -> list[Call]:
    return [team.call for team in _teams(campaign)]


def roll(campaign: Campaign, referee: Referee) -> Campaign:
    """As far as the dice allow. Once they are all in, everyone has a turn to come."""
    teams, tray = _teams(campaign), Tray(campaign, referee)
    thrown = [(team, die) for team in teams if (die := tray.take(team.call))]
    campaign = tray.saved(campaign)
    if len(thrown) < len(teams):
        return campaign
    if campaign.fight.adnd.rolling_surprise:
        caught = tuple(team.name for team, die in thrown if rules.is_surprised(die.roll.total))
        campaign = _record(campaign, referee, "Surprise", thrown, _surprise_remark)
        return roll(changed(campaign, rolling_surprise=False, surprised=caught), referee)
    thrown.sort(key=lambda each: each[1].roll.total)
    turns = tuple(Turn(f.id, die.roll.total) for team, die in thrown for f in team.members)
    campaign = _record(campaign, referee, "Initiative", thrown, lambda _: "")
    return changed(campaign, turns=turns, rolling_initiative=False)


def _record(
    campaign: Campaign,
    referee: Referee,
    title: str,
    thrown: Sequence[tuple[_Team, Die]],
    remark: Callable[[int], str],
) -> Campaign:
    """The hidden get an entry of their own, so that the players can be shown the rest."""
    hidden_ids = campaign.fight.hidden_ids
    for hidden in (False, True):
        if told := [each for each in thrown if (each[0].speaker.id in hidden_ids) == hidden]:
            parts = (
                f"{team.name} ({die.roll.total}{remark(die.roll.total)})" for team, die in told
            )
            campaign = record(
                campaign,
                referee,
                Event.FIGHT,
                f"{title}: {listed(parts, _MOST_NAMED)}.",
                about=[team.speaker for team, _ in told],
                working=[working(die, team.name, Rule.INITIATIVE) for team, die in told],
                rolls=[die.roll for _, die in told],
            )
    return campaign
