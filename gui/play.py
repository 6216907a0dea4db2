"""What the GM does in a fight, for every tab, menu and command that offers it."""

from functools import partial

from engine.action import Action
from engine.core.referee import DiceMode
from engine.party import harm, time
from engine.party.rest import rest as rest_for_days
from engine.state.character import Character
from engine.sting.melee import actions as melee
from engine.sting.wounds import actions as wounds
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


def revive(session: Session, character: Character) -> None:
    session.play(f"Revive {character.name}", partial(wounds.revive, character_id=character.id))


def hurt(session: Session, character: Character, pool: str = "") -> None:
    session.play(f"Hurt {character.name}", partial(harm.hurt, character_id=character.id, pool=pool))


def heal(session: Session, character: Character, pool: str = "") -> None:
    session.play(f"Heal {character.name}", partial(harm.heal, character_id=character.id, pool=pool))


def rest(session: Session, days: int | None = None, only: Character | None = None) -> None:
    action = partial(rest_for_days, days=days, character_ids=[only.id] if only else None)
    session.play(f"Rest {only.name if only else 'the party'}", action)


def set_date(session: Session) -> None:
    session.play("Set the date", time.set_date)
