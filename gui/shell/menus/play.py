"""The Play menu."""

from functools import partial

from engine.core.referee import DiceMode
from gui import play
from gui.models.keys import Hotkey
from gui.shell.commands import PLAY, Menu, Section
from gui.shell.main_window import MainWindow
from gui.shell.status_bar import DICE_MODES
from gui.tabs.melee import tab

_FIGHT = Section[MainWindow](PLAY)


@_FIGHT.command("Play a round", Hotkey.PLAY_ROUND)
def _play_round(window: MainWindow) -> None:
    from gui import rounds

    window.tabs.open(tab.MELEE)
    rounds.play_round(window.session)


@_FIGHT.command("Roll a whole round", Hotkey.ROLL_ROUND)
def _roll_round(window: MainWindow) -> None:
    from gui import rounds

    window.tabs.open(tab.MELEE)
    rounds.play_round(window.session, roll_all=True)


@_FIGHT.command("Roll the app's dice anew", "Shift+F6", "Ctrl+Shift+G")
def _roll_again(window: MainWindow) -> None:
    from gui import rounds

    rounds.roll_again(window.session)


@_FIGHT.command("Add fighters", "Ctrl+B")
def _add_fighters(window: MainWindow) -> None:
    window.tabs.open(tab.MELEE).open(tab.fight).arrivals.setFocus()


@_FIGHT.command("Add the party to the fight")
def _add_party(window: MainWindow) -> None:
    from gui import rounds

    rounds.join_party(window.session)


@_FIGHT.command("End the fight", Hotkey.END_FIGHT)
def _end_fight(window: MainWindow) -> None:
    from gui import rounds

    rounds.end_fight(window.session)


_PARTY = Section[MainWindow](PLAY)
_PARTY.add("Hurt the selected", lambda window: window.with_selected(play.hurt), Hotkey.HURT)
_PARTY.add("Heal the selected", lambda window: window.with_selected(play.heal), Hotkey.HEAL)
_PARTY.add("Rest the party", lambda window: play.rest(window.session), "Ctrl+R")
_PARTY.add(
    "Who is here tonight…",
    lambda window: window.sidebar.ask_who_is_here(),
    words=("absent", "present", "companion"),
)
_PARTY.add("Set the game date", lambda window: play.set_date(window.session))
_PARTY.add("Write a note", lambda window: window.sidebar.note.setFocus(), "Ctrl+M", "Ctrl+Shift+J")


@_PARTY.command("Share out treasure", words=("loot", "coin"))
def _share_out(window: MainWindow) -> None:
    from engine.belongings.treasure import share_out

    window.session.play("Share out treasure", share_out)


def _set_dice_mode(mode: DiceMode, window: MainWindow) -> None:
    window.status.set_dice_mode(mode)


_DICE = Section[MainWindow](Menu("Dice", PLAY))
for _mode, _text in DICE_MODES.items():
    _DICE.add(_text, partial(_set_dice_mode, _mode))
_DICE.add("Modify the next roll", lambda window: window.session.ask_for_next_roll(), "Ctrl+Shift+M")
_DICE.add("Roll in secret, or stop", lambda window: window.status.secret.click(), "Ctrl+Shift+H")

SECTIONS = (_FIGHT, _PARTY, _DICE)
