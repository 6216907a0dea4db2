"""The Play menu."""

from functools import partial

from engine.core.referee import DiceMode
from engine.fight import fighters
from engine.state.settings import RuleSets
from gui import play
from gui.shell.main_window import MainWindow
from gui.shell.menus.reaching import on_selected
from gui.shell.status_bar import DICE_MODES


def install(window: MainWindow) -> None:
    commands, session, status = window.commands, window.session, window.status
    fight = partial(commands.add, "Play", needs=RuleSets.STING)
    fight("Play a round", partial(_play_round, window, None), "F5")
    fight("Roll a whole round", partial(_play_round, window, DiceMode.ROLLED), "F6")
    fight("Add fighters", partial(_add_fighters, window), "Ctrl+B")
    fight("Add the party to the fight", lambda: session.play("Add the party", fighters.join_party))
    fight("End the fight", lambda: session.play("End the fight", fighters.end_fight))
    commands.separate("Play")
    commands.add("Play", "Hurt the selected", partial(on_selected, session, play.hurt), "Ctrl+D")
    commands.add("Play", "Heal the selected", partial(on_selected, session, play.heal), "Ctrl+E")
    commands.add("Play", "Rest the party", partial(play.rest, session), "Ctrl+R")
    commands.add("Play", "Set the game date", partial(play.set_date, session))
    commands.add("Play", "Write a note", window.sidebar.note.setFocus, "Ctrl+M")
    commands.separate("Play")
    dice = commands.menus["Play"].addMenu("Dice")
    for mode, text in DICE_MODES.items():
        commands.add(dice, text, partial(status.set_dice_mode, mode))
    commands.add(dice, "Roll in secret, or stop", status.secret.click, "Ctrl+Shift+H")
    commands.separate("Play")


def _play_round(window: MainWindow, mode: DiceMode | None) -> None:
    window.tabs.open("Melee")
    play.play_round(window.session, mode)


def _add_fighters(window: MainWindow) -> None:
    from gui.tabs.melee.tab import MeleeTab

    if isinstance(tab := window.tabs.open("Melee"), MeleeTab):
        tab.ask_for_fighters()
