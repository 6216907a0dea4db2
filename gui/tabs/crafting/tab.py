"""The pages of the Crafting tab."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from engine.state.settings import RuleSets
from gui.session import Session
from gui.widgets.pages import Page, Pages, page

if TYPE_CHECKING:
    from gui.tabs.crafting.downtime import DowntimePage
    from gui.tabs.crafting.projects import ProjectsPage


@page("Downtime")
def downtime(session: Session) -> "DowntimePage":
    from gui.tabs.crafting.downtime import DowntimePage

    return DowntimePage(session)


class CraftingTab(Pages):
    def __init__(self, session: Session) -> None:
        self._projects = Page("Projects", self._build_projects, scrolls=False)
        self._prices = Page("Price list", self._build_prices)
        super().__init__(session, "Crafting pages", (self._projects, downtime, self._prices))

    def show_projects(self) -> "ProjectsPage":
        return self.open(self._projects)

    def show_prices(self) -> None:
        self.open(self._prices).setFocus()

    def _build_projects(self, session: Session) -> "ProjectsPage":
        from gui.tabs.crafting.projects import ProjectsPage

        return ProjectsPage(session, show_prices=self.show_prices)

    def _build_prices(self, session: Session) -> QWidget:
        from gui.tabs.crafting.prices import PricesPage

        return PricesPage(session, lambda name: self.show_projects().plan(name))


CRAFTING = Page("Crafting", CraftingTab, RuleSets.ADND, scrolls=False)
