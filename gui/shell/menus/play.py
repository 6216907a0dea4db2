"""The Play menu."""

from functools import partial

from engine.core.referee import DiceMode
from engine.fight import fighters
from engine.state.settings import RuleSets
from gui import play
from gui.shell.commands import PLAY, Menu, Section
from gui.shell.main_window import MainWindow
from gui.shell.status_bar import DICE_MODES
from gui.tabs.melee import tab


def _play_round(mode: DiceMode | None, window: MainWindow) -> None:
    window.tabs.open(tab.MELEE)
    play.play_round(window.session, mode)


_FIGHT = Section[MainWindow](PLAY, rule_set=RuleSets.STING)
_FIGHT.add("Play a round", partial(_play_round, None), "F5")
_FIGHT.add("Roll a whole round", partial(_play_round, DiceMode.ROLLED), "F6")
_FIGHT.add(
    "Add fighters",
    lambda window: window.tabs.open(tab.MELEE).open(tab.fight).arrivals.setFocus(),
    "Ctrl+B",
)
_FIGHT.add(
    "Add the party to the fight",
    lambda window: window.session.play("Add the party", fighters.join_party),
)
_FIGHT.add("End the fight", lambda window: window.session.play("End the fight", fighters.end_fight))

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
