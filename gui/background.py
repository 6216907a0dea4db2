"""Work that must not hold up typing."""

import gc
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

T = TypeVar("T")
Cancelled = Callable[[], bool]

_USUAL_INTERVAL = sys.getswitchinterval()
_QUICK_INTERVAL = 0.00005


class _Workers(QObject):
    """While any thread works, the window gets the interpreter back quickly at each of its calls.

    Garbage collection waits too. It runs on whichever thread sets it off, and Qt's objects must
    be destroyed on the window's.
    """

    _ended = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._working = 0
        self._ended.connect(self._count_out, Qt.ConnectionType.QueuedConnection)

    def start(self, work: Callable[[], object], name: str, *, daemon: bool) -> threading.Thread:
        def run() -> None:
            try:
                work()
            finally:
                # The application may have ended meanwhile.
                with suppress(RuntimeError):
                    self._ended.emit()

        self._working += 1
        sys.setswitchinterval(_QUICK_INTERVAL)
        gc.disable()
        thread = threading.Thread(target=run, name=name, daemon=daemon)
        thread.start()
        return thread

    def _count_out(self) -> None:
        self._working -= 1
        if not self._working:
            sys.setswitchinterval(_USUAL_INTERVAL)
            gc.enable()


start_thread = _Workers().start


class Job(QObject):
    """Runs one piece of work at a time on a thread; starting another cancels the one before.

    While it works, the `busy` property of its owner is true.
    """

    _finished = Signal(object, object)

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._owner = owner
        self._stop = threading.Event()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        work: Callable[[Cancelled], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """`work` must not touch Qt. `done` and `failed` run on the window's thread."""
        self.cancel()
        stop = self._stop = threading.Event()
        self._owner.setProperty("busy", True)

        def fail(error: Exception) -> None:
            if failed is None:
                raise error
            failed(error)

        def run() -> None:
            try:
                report: Callable[[], object] = partial(done, work(stop.is_set))
            except Exception as error:
                report = partial(fail, error)
            # The owner may have been deleted meanwhile.
            with suppress(RuntimeError):
                self._finished.emit(stop, report)

        start_thread(run, "job", daemon=True)

    def cancel(self) -> None:
        self._stop.set()
        self._owner.setProperty("busy", False)

    def _deliver(self, stop: threading.Event, report: Callable[[], object]) -> None:
        if not stop.is_set():
            self._owner.setProperty("busy", False)
            report()
