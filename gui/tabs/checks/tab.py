"""The pages of the Checks tab."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from engine.state.settings import RuleSets
from gui.session import Session
from gui.widgets.pages import AnyPage, Page, Pages, page

if TYPE_CHECKING:
    from gui.tabs.checks.skill_tests import SkillTestsPage


@page("Skill tests", RuleSets.STING)
def skill_tests(session: Session) -> "SkillTestsPage":
    from gui.tabs.checks.skill_tests import SkillTestsPage

    return SkillTestsPage(session)


@page("Proficiencies", RuleSets.ADND)
def proficiencies(session: Session) -> QWidget:
    from gui.tabs.checks.proficiencies import ProficienciesPage

    return ProficienciesPage(session)


@page("Chase", RuleSets.STING)
def chase(session: Session) -> QWidget:
    from gui.tabs.checks.chase import ChasePage

    return ChasePage(session)


@page("Performance", RuleSets.ADND)
def performance(session: Session) -> QWidget:
    from gui.tabs.checks.performance import PerformancePage

    return PerformancePage(session)


@page("Scouting", RuleSets.ADND)
def scouting(session: Session) -> QWidget:
    from gui.tabs.checks.scouting import ScoutingPage

    return ScoutingPage(session)


@page("Skiing", RuleSets.ADND)
def skiing(session: Session) -> QWidget:
    from gui.tabs.checks.skiing import SkiingPage

    return SkiingPage(session)


@page("Jumps", RuleSets.ADND)
def jumps(session: Session) -> QWidget:
    from gui.tabs.checks.jumps import JumpsPage

    return JumpsPage(session)


@page("Vaults", RuleSets.ADND)
def vaults(session: Session) -> QWidget:
    from gui.tabs.checks.vaults import VaultsPage

    return VaultsPage(session)


PAGES: tuple[AnyPage, ...] = (
    skill_tests,
    proficiencies,
    chase,
    performance,
    scouting,
    skiing,
    jumps,
    vaults,
)
CHECKS = Page("Checks", lambda session: Pages(session, "Checks pages", PAGES), scrolls=False)
