"""The pages of the Checks tab."""

from engine.state.settings import RuleSets
from gui.session import Session
from gui.widgets.pages import Page, Pages, lazily

_PAGES = tuple(
    Page(title, lazily(f"gui.tabs.checks.{module}", name), rule_set)
    for title, module, name, rule_set in (
        ("Skill tests", "skill_tests", "SkillTestsPage", RuleSets.STING),
        ("Proficiencies", "proficiencies", "ProficienciesPage", RuleSets.ADND),
        ("Chase", "chase", "ChasePage", RuleSets.STING),
        ("Performance", "performance", "PerformancePage", RuleSets.ADND),
        ("Scouting", "scouting", "ScoutingPage", RuleSets.ADND),
        ("Skiing", "skiing", "SkiingPage", RuleSets.ADND),
        ("Jumps", "jumps", "JumpsPage", RuleSets.ADND),
        ("Vaults", "vaults", "VaultsPage", RuleSets.ADND),
    )
)


class ChecksTab(Pages):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Checks pages", _PAGES)
