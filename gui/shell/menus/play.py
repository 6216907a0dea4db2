"""The Play menu."""

from functools import partial

from engine.core.referee import DiceMode
from engine.state.settings import RuleSets
from gui import play
from gui.shell.commands import PLAY, Menu, Section
from gui.shell.main_window import MainWindow
from gui.shell.status_bar import DICE_MODES
from gui.tabs.melee import tab


def _play_round(window: MainWindow, *, roll_all: bool = False) -> None:
    window.tabs.open(tab.MELEE)
    play.play_round(window.session, roll_all=roll_all)


_FIGHT = Section[MainWindow](PLAY, rule_set=RuleSets.STING)
_FIGHT.add("Play a round", _play_round, "F5")
_FIGHT.add("Roll a whole round", partial(_play_round, roll_all=True), "F6")
_FIGHT.add("Roll the app's dice anew", lambda window: play.roll_again(window.session), "Shift+F6")
_FIGHT.add(
    "Add fighters",
    lambda window: window.tabs.open(tab.MELEE).open(tab.fight).arrivals.setFocus(),
    "Ctrl+B",
)
_FIGHT.add("Add the party to the fight", lambda window: play.join_party(window.session))
_FIGHT.add("End the fight", lambda window: play.end_fight(window.session))

_PARTY = Section[MainWindow](PLAY)
_PARTY.add("Hurt the selected", lambda window: window.with_selected(play.hurt), "Ctrl+D")
_PARTY.add("Heal the selected", lambda window: window.with_selected(play.heal), "Ctrl+E")
_PARTY.add("Rest the party", lambda window: play.rest(window.session), "Ctrl+R")
_PARTY.add("Set the game date", lambda window: play.set_date(window.session))
_PARTY.add("Write a note", lambda window: window.sidebar.note.setFocus(), "Ctrl+M")


def _set_dice_mode(mode: DiceMode, window: MainWindow) -> None:
    window.status.set_dice_mode(mode)


_DICE = Section[MainWindow](Menu("Dice", PLAY))
for _mode, _text in DICE_MODES.items():
    _DICE.add(_text, partial(_set_dice_mode, _mode))
_DICE.add("Roll in secret, or stop", lambda window: window.status.secret.click(), "Ctrl+Shift+H")

SECTIONS = (_FIGHT, _PARTY, _DICE)
