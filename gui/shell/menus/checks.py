"""Commands of the Checks tab."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.state.settings import RuleSets
from gui.shell.main_window import MainWindow
from gui.widgets.pages import Pages


def install(window: MainWindow) -> None:
    commands = window.commands
    sting = partial(commands.add, needs=RuleSets.STING)
    adnd = partial(commands.add, needs=RuleSets.ADND)
    sting("Play", "Skill test", partial(_open, window, "Skill tests"), "Ctrl+T")
    sting("Play", "Retry the tied test", partial(_retry, window), "F7")
    check = "Proficiency, ability or thief check"
    adnd("Play", check, partial(_open, window, "Proficiencies"), "Ctrl+G")
    more = commands.menus["Play"].addMenu("More checks")
    sting(more, "Chase", partial(_open, window, "Chase"))
    for page in ("Performance", "Scouting", "Skiing", "Jumps", "Vaults"):
        adnd(more, page, partial(_open, window, page))
    commands.separate("Play")


def _open(window: MainWindow, title: str) -> QWidget | None:
    tab = window.tabs.open("Checks")
    page = tab.open(title) if isinstance(tab, Pages) else None
    if page:
        page.setFocus()
    return page


def _retry(window: MainWindow) -> None:
    from gui.tabs.checks.skill_tests import SkillTestsPage

    if isinstance(page := _open(window, "Skill tests"), SkillTestsPage):
        page.retry()
