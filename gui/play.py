"""What the GM does in a fight, for every tab, menu and command that offers it."""

from functools import partial
from itertools import chain

from engine import fighting
from engine.action import Action
from engine.core.dice import Throw
from engine.fight.dice import Call, thrown
from engine.party import harm
from engine.party import rest as time
from engine.state.character import Character
from engine.sting.wounds import actions as wounds
from gui.session import Session


def play_round(session: Session, *, roll_all: bool = False) -> None:
    campaign = session.campaign
    if not campaign.wounds:
        number = campaign.fight.round
        step = f"Go on with round {number}" if campaign.fight.mid_round else f"Round {number}"
        _play_in_round(session, step, partial(fighting.play_round, roll_all=roll_all))
    session.attention.emit()


def roll_again(session: Session) -> None:
    _play_in_round(session, "Roll the app's dice anew", fighting.roll_again)


def asked_die(session: Session) -> Call | None:
    """The die that the GM has gone to, or else the first that is missing."""
    if session.dice_aside:
        return None
    calls = fighting.calls(session.campaign)
    chosen = (call for call in calls if call.key == session.chosen_die)
    missing = (call for call in calls if thrown(session.campaign.fight, call) is None)
    return next(chain(chosen, missing), None)


def enter_die(
    session: Session, call: Call, throw: Throw | None, modifier: int, *, roll_all: bool
) -> None:
    action = partial(
        fighting.enter_die, key=call.key, throw=throw, modifier=modifier, roll_all=roll_all
    )
    _play_in_round(session, f"{call.who}: {call.why}", action)


def put_die_aside(session: Session) -> None:
    """Leave a die that the GM had gone to, or else stop asking until the next F5."""
    session.ask_for_die(None, aside=session.chosen_die is None)
    if session.dice_aside:
        session.told.emit("The round waits, with its dice kept. F5 goes on.")


def choose_statistic(session: Session, statistic: int) -> None:
    campaign = session.campaign
    name = campaign.character(campaign.wounds[0].character).name
    step = f"Wound {name}'s {campaign.settings.statistic_names[statistic]}"
    _play_in_round(session, step, partial(fighting.choose_statistic, statistic=statistic))


def _play_in_round(session: Session, step: str, action: Action) -> None:
    """The round takes the prompt bar back from any other question."""
    session.cancel()
    session.chosen_die, session.dice_aside = None, False
    session.play(step, action)


def join_party(session: Session) -> None:
    session.play("Add the party", fighting.join_party)


def end_fight(session: Session) -> None:
    session.play("End the fight", fighting.end_fight)


def revive(session: Session, character: Character) -> None:
    session.play(f"Revive {character.name}", partial(wounds.revive, character_id=character.id))


def hurt(session: Session, character: Character, pool: str = "") -> None:
    session.play(f"Hurt {character.name}", partial(harm.hurt, character_id=character.id, pool=pool))


def heal(session: Session, character: Character, pool: str = "") -> None:
    session.play(f"Heal {character.name}", partial(harm.heal, character_id=character.id, pool=pool))


def rest(
    session: Session, days: int | None = None, only: Character | None = None, in_bed: bool = False
) -> None:
    action = partial(time.rest, days=days, in_bed=in_bed, only_id=only.id if only else None)
    session.play(f"Rest {only.name if only else 'the party'}", action)


def set_date(session: Session) -> None:
    session.play("Set the date", time.set_date)
