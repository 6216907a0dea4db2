"""The pages of the Crafting tab."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gui.session import Session
from gui.tabs.crafting.projects import ProjectsPage
from gui.widgets.pages import Page, Pages, lazily


class CraftingTab(Pages):
    def __init__(self, session: Session) -> None:
        pages = (
            Page("Projects", partial(ProjectsPage, show_prices=self.show_prices), scrolls=False),
            Page("Downtime", lazily("gui.tabs.crafting.downtime", "DowntimePage")),
            Page("Price list", self._price_list),
        )
        super().__init__(session, "Crafting pages", pages)

    def projects(self) -> ProjectsPage:
        """Turn to the projects."""
        page = self.open("Projects")
        assert isinstance(page, ProjectsPage)
        return page

    def show_prices(self) -> None:
        if page := self.open("Price list"):
            page.setFocus()

    def _price_list(self, session: Session) -> QWidget:
        from gui.tabs.crafting.prices import PricesPage

        return PricesPage(session, lambda name: self.projects().plan(name))
