"""Rehearses the pages that nobody has opened yet, in quiet moments, so that a first visit is quick.

Each is built, filled and painted out of sight, which loads its module and warms Qt's caches.
"""

from collections.abc import Iterator
from itertools import chain
from threading import Event

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from gui.background import load_numpy
from gui.shell.main_window import MainWindow
from gui.widgets.containers import ancestors
from gui.widgets.pages import Pages
from gui.widgets.view import View

_QUIET_MS = 400
_BETWEEN_STEPS_MS = 15


def _filled(widget: QWidget) -> list[Pages]:
    """Refresh the views that would show with this widget. Gives the sets of pages among them."""
    if isinstance(widget, View) and not widget.isVisible():
        widget.refresh(widget.session.campaign)
    if isinstance(widget, Pages):
        return [widget]
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return [pages for child in children if not child.isHidden() for pages in _filled(child)]


def _paint_unseen(widget: QWidget) -> None:
    """With the layouts around it held still, or Qt would squeeze the page in view to make room."""
    around = [layout for each in ancestors(widget) if (layout := each.layout()) is not None]
    for layout in around:
        layout.setEnabled(False)
    try:
        widget.grab()
    finally:
        for layout in around:
            layout.setEnabled(True)


class WarmUp(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._tabs = window.tabs
        self._rehearsed: set[QWidget] = set()
        self._steps: Iterator[bool] | None = iter(())
        # One for all the fresh starts, which find it where the last one left off.
        self._numpy = self._loading_numpy()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._step)
        session = window.session
        for busy in (session.opened, session.changed, session.asked, session.selection_changed):
            busy.connect(self._wait_for_quiet)
        window.tabs.turned.connect(self._wait_for_quiet)

    @property
    def finished(self) -> bool:
        return self._steps is None

    def _loading_numpy(self) -> Iterator[bool]:
        loaded = Event()
        load_numpy(self, loaded.set)
        while not loaded.is_set():
            yield True

    def _rehearsing(self, pages: Pages, *, only_fronts: bool) -> Iterator[bool]:
        """With `only_fronts`, just what each of the window's tabs opens on."""
        for index, page in enumerate(pages.pages):
            if page not in pages.offered or (holder := pages.holder(index)) in self._rehearsed:
                continue
            if only_fronts and pages is not self._tabs and page is not pages.current:
                continue
            widget = pages.build(page)
            yield True
            widget.ensurePolished()
            yield True
            inner = _filled(holder)
            yield True
            if not holder.isVisible():
                _paint_unseen(holder)
                yield True
            for each in inner:
                yield from self._rehearsing(each, only_fronts=only_fronts)
            if not (only_fronts and inner):
                self._rehearsed.add(holder)

    def _wait_for_quiet(self) -> None:
        if not self.finished:
            # From the top again, since a change may have hidden what was about to be filled.
            self._steps = chain(
                self._numpy,
                self._rehearsing(self._tabs, only_fronts=True),
                self._rehearsing(self._tabs, only_fronts=False),
            )
            self._timer.start(_QUIET_MS)

    def _step(self) -> None:
        if self._steps and next(self._steps, False):
            self._timer.start(_BETWEEN_STEPS_MS)
        else:
            self._steps = None
