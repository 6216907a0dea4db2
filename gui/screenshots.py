"""A picture of every tab and of each of its pages."""

import re
import time
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QWidget

from gui.background import is_busy
from gui.shell.main_window import MainWindow
from gui.widgets.containers import finish_layouts
from gui.widgets.pages import Pages

_QUIET_SECONDS = 0.15
_PATIENCE_SECONDS = 60


def write_screenshots(window: MainWindow, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # Otherwise whatever lies under the pointer is drawn as hovered, in some runs.
    if content := window.centralWidget():
        content.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    remembered = window.preferences.tab
    for tab, page in _turning(window.tabs):
        _capture(window, folder / f"{tab}.png")
        _capture_pages(window, page, folder, tab)
    window.preferences.tab = remembered


def _capture_pages(window: MainWindow, parent: QWidget, folder: Path, name: str) -> None:
    for pages in _outermost_pages(parent):
        for title, page in _turning(pages):
            _capture(window, folder / f"{name}-{title}.png")
            _capture_pages(window, page, folder, f"{name}-{title}")


def _outermost_pages(parent: QWidget) -> list[Pages]:
    if isinstance(parent, Pages):
        return [parent]
    children = parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return [pages for child in children if child.isVisible() for pages in _outermost_pages(child)]


def _turning(pages: Pages) -> Iterator[tuple[str, QWidget]]:
    """Show each page in turn, with its title as part of a file name, and then turn back."""
    first = pages.current
    for page in pages.offered:
        yield "-".join(re.findall(r"\w+", page.title.lower().replace("&", "n"))), pages.open(page)
    pages.open(first)


def _capture(window: MainWindow, path: Path) -> None:
    start = last_busy = time.monotonic()
    while time.monotonic() < min(last_busy + _QUIET_SECONDS, start + _PATIENCE_SECONDS):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if is_busy(window):
            last_busy = time.monotonic()
        time.sleep(0.01)
    QApplication.processEvents()
    finish_layouts()
    if not window.grab().save(str(path)):
        raise OSError(f"{path.name} could not be written")
