"""Commands of the Crafting tab."""

from functools import partial
from typing import TYPE_CHECKING

from engine.state.settings import RuleSets
from gui.shell.main_window import MainWindow

if TYPE_CHECKING:
    from gui.tabs.crafting.tab import CraftingTab


def install(window: MainWindow) -> None:
    add = partial(window.commands.add, "Play", needs=RuleSets.ADND)
    window.commands.separate("Play")
    add("Plan something to make or repair", lambda: _tab(window).projects().new.setFocus())
    add("Work on the project", lambda: _tab(window).projects().work(), "F9")
    add("Pass days of downtime", partial(_downtime, window), "Ctrl+Shift+D")
    add("Edit the price list", lambda: _tab(window).show_prices())


def _tab(window: MainWindow) -> "CraftingTab":
    from gui.tabs.crafting.tab import CraftingTab

    tab = window.tabs.open("Crafting")
    assert isinstance(tab, CraftingTab)
    return tab


def _downtime(window: MainWindow) -> None:
    from gui.tabs.crafting.downtime import DowntimePage

    if isinstance(page := _tab(window).open("Downtime"), DowntimePage):
        page.ask_for_days()
