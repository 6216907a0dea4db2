"""Deleting asks no question. It says how to take it back."""

from collections.abc import Callable

from engine.core.phrases import listed
from engine.state.campaign import Campaign
from gui.models.keys import Hotkey
from gui.session import Session


def delete(
    session: Session, name: str, change: Callable[[Campaign], Campaign], also: str = ""
) -> None:
    from engine.party.links import scenes_that_lose

    before = session.campaign
    if session.edit(f"Delete {name}", change):
        if scenes := scenes_that_lose(before, session.campaign):
            also += f"That takes it out of the scene{'s' * bool(scenes[1:])} {listed(scenes, 3)}. "
        session.described.emit(f"{name} is deleted. {also}{Hotkey.UNDO} undoes that.")
