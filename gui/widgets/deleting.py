"""Deleting asks no question. It says how to take it back."""

from collections.abc import Callable

from engine.state.campaign import Campaign
from gui.session import Session


def delete(
    session: Session, name: str, change: Callable[[Campaign], Campaign], also: str = ""
) -> None:
    if session.edit(f"Delete {name}", change):
        session.described.emit(f"{name} is deleted. {also}Ctrl+Z undoes that.")
