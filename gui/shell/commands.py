"""The menu bar's commands, which the command bar and the sheet of shortcuts also list."""

from collections.abc import Callable, Iterator

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from engine.state.settings import RuleSets
from gui.session import Session

_MENUS = ("&Campaign", "&Edit", "&Play", "&View", "&Help")


class Commands:
    def __init__(self, window: QMainWindow, session: Session) -> None:
        self._window, self._session = window, session
        self.menus = {title[1:]: window.menuBar().addMenu(title) for title in _MENUS}
        self._in_campaign: list[tuple[QAction, RuleSets]] = []
        self._shown_for: tuple[bool, RuleSets] | None = None

    def add(
        self,
        menu: str | QMenu,
        text: str,
        act: Callable[[], object],
        shortcut: str = "",
        *,
        needs: RuleSets | None = RuleSets.BOTH,
    ) -> QAction:
        """`needs` is the rule set that it belongs to, or None if it works with no campaign open."""
        action = QAction(text, self._window)
        action.triggered.connect(lambda: act())
        if shortcut:
            action.setShortcut(QKeySequence(shortcut))
            action.setAutoRepeat(False)
        (self.menus[menu] if isinstance(menu, str) else menu).addAction(action)
        if needs is not None:
            self._in_campaign.append((action, needs))
            self._shown_for = None
        return action

    def separate(self, menu: str) -> None:
        self.menus[menu].addSeparator()

    def follow(self, campaign_is_open: bool) -> None:
        settings = self._session.campaign.settings
        if self._shown_for != (campaign_is_open, settings.rule_sets):
            self._shown_for = (campaign_is_open, settings.rule_sets)
            for action, needs in self._in_campaign:
                action.setVisible(settings.uses(needs))
                action.setEnabled(campaign_is_open)

    def __iter__(self) -> Iterator[tuple[str, QAction]]:
        """Every command in view, with the titles of the menus that lead to it."""
        for title, menu in self.menus.items():
            yield from _walk(title, menu)


def _walk(path: str, menu: QMenu) -> Iterator[tuple[str, QAction]]:
    submenus = {submenu.menuAction(): submenu for submenu in menu.findChildren(QMenu)}
    for action in menu.actions():
        if action in submenus:
            yield from _walk(f"{path} › {action.iconText()}", submenus[action])
        elif action.isVisible() and not action.isSeparator():
            yield path, action
