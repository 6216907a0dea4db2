"""The View menu."""

from functools import partial

from PySide6.QtGui import QActionGroup, QKeySequence

from gui.preferences import TEXT_PERCENTS
from gui.shell.main_window import TABS, MainWindow
from gui.theme import Scheme
from gui.widgets.pages import Pages


def install(window: MainWindow) -> None:
    commands, preferences = window.commands, window.preferences
    for number, tab in enumerate(TABS, 1):
        turn = partial(_open_tab, window, tab.title)
        commands.add("View", f"{tab.title} tab", turn, f"Ctrl+{number}", needs=tab.rule_set)
    commands.add("View", "Next page", partial(_turn_page, window, 1), "Ctrl+PgDown")
    commands.add("View", "Previous page", partial(_turn_page, window, -1), "Ctrl+PgUp")
    commands.add("View", "Journal", window.show_journal, "Ctrl+J")
    commands.separate("View")
    schemes = QActionGroup(window)
    for scheme in Scheme:
        text = f"{scheme.capitalize()} theme"
        action = commands.add("View", text, partial(_set_scheme, window, scheme), needs=None)
        action.setCheckable(True)
        action.setChecked(scheme is preferences.scheme)
        schemes.addAction(action)
    commands.separate("View")
    larger = commands.add("View", "Larger text", partial(_step_text, window, 1), needs=None)
    larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
    commands.add("View", "Smaller text", partial(_step_text, window, -1), "Ctrl+-", needs=None)
    commands.add("View", "Normal text size", partial(_set_text, window, 100), "Ctrl+0", needs=None)
    commands.separate("View")


def _open_tab(window: MainWindow, title: str) -> None:
    page = window.tabs.open(title)
    if page and not window.prompt_bar.prompt:
        (page if page.focusProxy() else window.tabs.bar).setFocus()


def _turn_page(window: MainWindow, way: int) -> None:
    tab = window.tabs.open(window.tabs.title)
    pages = tab if tab is None or isinstance(tab, Pages) else tab.findChild(Pages)
    if pages and pages.isVisible():
        titles = [page.title for page in pages.pages if pages.offers(page)]
        pages.open(titles[(titles.index(pages.title) + way) % len(titles)])
        if not window.prompt_bar.prompt:
            pages.setFocus()


def _set_scheme(window: MainWindow, scheme: Scheme) -> None:
    window.preferences.scheme = scheme
    window.apply_theme()


def _set_text(window: MainWindow, percent: int) -> None:
    window.preferences.text_percent = percent
    window.apply_theme()
    window.session.told.emit(f"Text size {percent}%")


def _step_text(window: MainWindow, way: int) -> None:
    now = window.preferences.text_percent
    further = [percent for percent in TEXT_PERCENTS[::way] if (percent - now) * way > 0]
    _set_text(window, further[0] if further else now)
