"""The Help menu and the command bar."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction

from gui.shell.main_window import MainWindow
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
    add = partial(commands.add, "Help", needs=None)
    for action in (
        add("Command bar", partial(_open_command_bar, window), "Ctrl+K"),
        add("Rules reference", partial(show_rules, window), "F1"),
        add("Keyboard shortcuts", partial(_show_shortcuts, window), "Ctrl+/"),
    ):
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
    commands.separate("Help")
    add("About Oakheart", partial(_about, window)).setMenuRole(QAction.MenuRole.AboutRole)
    _LinkFollower(window)


def _open_command_bar(window: MainWindow) -> None:
    from gui.shell.command_bar.bar import CommandBar

    direct = Qt.FindChildOption.FindDirectChildrenOnly
    (window.findChild(CommandBar, options=direct) or CommandBar(window)).open()


def _show_shortcuts(window: MainWindow) -> None:
    from gui.shell.shortcuts import shortcuts_window

    window.side_window("shortcuts", partial(shortcuts_window, window))


def _about(window: MainWindow) -> None:
    from gui.windows.about import about_dialog

    window.side_window("about", partial(about_dialog, window))


def show_rules(window: MainWindow, anchor: str = "") -> None:
    from gui.windows.rules import RulesView, rules_window

    dialog = window.side_window("rules", lambda: rules_window(window, window.session))
    view = dialog.findChild(RulesView)
    assert view is not None
    if anchor:
        view.open_at(anchor)
    else:
        view.start_search()
