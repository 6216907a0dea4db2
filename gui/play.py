"""What the GM does in a fight, for every tab, menu and command that offers it."""

from collections.abc import Callable
from functools import partial

from engine.actions import melee, time, wounds
from engine.actions.perform import Action
from engine.phrases import game_date, parse_game_date, parse_whole
from engine.referee import DiceMode, Referee
from engine.state.campaign import Campaign
from engine.state.character import MAX_POINTS, Character
from gui.session import Session


def play_round(session: Session, mode: DiceMode | None = None) -> None:
    """`mode` holds for the whole round, across the choices of statistic."""
    session.round_mode = mode
    waiting = session.waiting
    if waiting and waiting.action is melee.play_round:
        # The dice that are already typed stay.
        session.answer(lambda referee: setattr(referee, "mode", mode or referee.mode))
        session.attention.emit()
    elif session.campaign.wounds:
        session.attention.emit()
    else:
        _go_on(session, melee.play_round)


def choose_statistic(session: Session, statistic: int) -> None:
    campaign = session.campaign
    name = campaign.character(campaign.wounds[0].character).name
    step = f"Wound {name}'s {campaign.settings.statistic_names[statistic]}"
    _go_on(session, partial(melee.choose_statistic, statistic=statistic), step)


def _go_on(session: Session, action: Action, step: str = "") -> None:
    def next_blow() -> None:
        if session.campaign.fight.blows and not session.campaign.wounds:
            _go_on(session, melee.play_round)

    fight = session.campaign.fight
    step = step or (f"Blow in round {fight.round}" if fight.mid_round else f"Round {fight.round}")
    session.play(step, action, mode=session.round_mode, then=next_blow)


def _ask_points(
    session: Session, step: str, question: str, points: int | None, action: Callable[..., Campaign]
) -> None:
    def asking(campaign: Campaign, referee: Referee) -> Campaign:
        read = partial(parse_whole, low=1, high=MAX_POINTS)
        given = referee.ask(question, read) if points is None else points
        return action(campaign, referee, points=given)

    session.play(step, asking)


def hurt(
    session: Session, character: Character, points: int | None = None, *, hit_points: bool = False
) -> None:
    """Without `points`, they are asked for."""
    hit_points = hit_points or wounds.counts_hit_points(character, session.campaign.settings)
    action = partial(
        wounds.lose_hit_points if hit_points else wounds.hurt, character_id=character.id
    )
    question = f"{'Hit points of damage' if hit_points else 'Damage'} to {character.name}?"
    _ask_points(session, f"Hurt {character.name}", question, points, action)


def heal(
    session: Session, character: Character, points: int | None = None, *, hit_points: bool = False
) -> None:
    hit_points = hit_points or wounds.counts_hit_points(character, session.campaign.settings)
    action = partial(
        wounds.heal_hit_points if hit_points else wounds.heal, character_id=character.id
    )
    question = f"{'Hit points' if hit_points else 'Points'} of healing for {character.name}?"
    _ask_points(session, f"Heal {character.name}", question, points, action)


def revive(session: Session, character: Character) -> None:
    session.play(f"Revive {character.name}", partial(wounds.revive, character_id=character.id))


def rest(session: Session, days: int | None = None, only: Character | None = None) -> None:
    who = only.name if only else "the party"

    def resting(campaign: Campaign, referee: Referee) -> Campaign:
        read = partial(parse_whole, low=1, high=time.MAX_DAYS)
        given = referee.ask(f"How many days does {who} rest?", read) if days is None else days
        return time.rest(campaign, referee, days=given, character_ids=[only.id] if only else None)

    session.play(f"Rest {who}", resting)


def set_date(session: Session) -> None:
    def setting(campaign: Campaign, referee: Referee) -> Campaign:
        question = f"It is {game_date(campaign.minute)}. What is the new date?"
        return time.set_date(campaign, referee, minute=referee.ask(question, parse_game_date))

    session.play("Set the date", setting)
