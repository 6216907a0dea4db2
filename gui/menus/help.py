"""The Help menu and the command bar."""

from functools import partial

from PySide6.QtCore import QObject

from gui.main_window import MainWindow
from gui.widgets.working import rule_links


class _LinkFollower(QObject):
    """A child of the window, so that its connection ends with the window."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        rule_links.followed.connect(self._follow)

    def _follow(self, anchor: str) -> None:
        if self._window.isVisible():
            show_rules(self._window, anchor)


def install(window: MainWindow) -> None:
    commands = window.commands
    commands.add("Help", "Rules reference", partial(show_rules, window), "F1", needs=None)
    _LinkFollower(window)


def show_rules(window: MainWindow, anchor: str = "") -> None:
    from gui.dialogs.rules import RulesView, rules_window

    dialog = window.side_window("rules", lambda: rules_window(window, window.session))
    view = dialog.findChild(RulesView)
    assert view is not None
    if anchor:
        view.open_at(anchor)
    else:
        view.start_search()
