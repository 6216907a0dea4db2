"""What several commands need to reach first."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.state.character import Character
from gui.session import Session
from gui.shell.main_window import MainWindow

if TYPE_CHECKING:
    from gui.tabs.character.tab import CharacterTab


def character_tab(window: MainWindow) -> "CharacterTab":
    """Turn to it. No rule set hides this tab."""
    from gui.tabs.character.tab import CharacterTab

    tab = window.tabs.open("Character")
    assert isinstance(tab, CharacterTab)
    return tab


def on_selected(session: Session, act: Callable[[Session, Character], object]) -> None:
    if session.selected:
        act(session, session.selected)
    else:
        session.refused.emit("There is no character yet. Ctrl+N adds one.")
