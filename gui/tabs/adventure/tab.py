"""The Adventure tab, which is loaded when it is first opened."""

from typing import TYPE_CHECKING

from gui.session import Session
from gui.widgets.pages import page

if TYPE_CHECKING:
    from gui.tabs.adventure.page import AdventurePage


@page("Adventure", scrolls=False)
def adventure_tab(session: Session) -> "AdventurePage":
    from gui.tabs.adventure.page import AdventurePage

    return AdventurePage(session)
