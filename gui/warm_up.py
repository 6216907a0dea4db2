"""Builds the pages that nobody has opened yet, in quiet moments, so that a first visit is quick."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

from gui.main_window import MainWindow
from gui.widgets.pages import Pages

_QUIET_MS = 1000
_BETWEEN_PAGES_MS = 40


def _building(tabs: Pages) -> Iterator[bool]:
    waiting = [tabs]
    for pages in waiting:
        for index, page in enumerate(pages.pages):
            if pages.offers(page):
                widget = pages.build(index)
                yield True
                widget.ensurePolished()
                yield True
                pages.rehearse(index)
                yield True
                inner = (widget, *widget.findChildren(Pages))
                waiting += [
                    each for each in inner if isinstance(each, Pages) and each not in waiting
                ]


class WarmUp(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._steps: Iterator[bool] | None = _building(window.tabs)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._step)
        session = window.session
        for busy in (session.opened, session.changed, session.asked, session.selection_changed):
            busy.connect(self._wait_for_quiet)
        window.tabs.turned.connect(self._wait_for_quiet)

    def _wait_for_quiet(self) -> None:
        if self._steps:
            self._timer.start(_QUIET_MS)

    def _step(self) -> None:
        if self._steps and next(self._steps, False):
            self._timer.start(_BETWEEN_PAGES_MS)
        else:
            self._steps = None
