"""Work that must not hold up typing."""

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

T = TypeVar("T")
Cancelled = Callable[[], bool]

_USUAL_INTERVAL = sys.getswitchinterval()
_QUICK_INTERVAL = 0.00005
_lock = threading.Lock()
_working: set[int] = set()


@contextmanager
def giving_way() -> Iterator[None]:
    """For a busy thread: the window waits one switch interval at each of its calls into Python.

    Garbage collection waits too. It runs on whichever thread sets it off, and Qt's objects must
    not be destroyed on this one.
    """
    with _lock:
        if not _working:
            sys.setswitchinterval(_QUICK_INTERVAL)
            gc.disable()
        _working.add(threading.get_ident())
    try:
        yield
    finally:
        with _lock:
            _working.discard(threading.get_ident())
            if not _working:
                sys.setswitchinterval(_USUAL_INTERVAL)
                gc.enable()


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
            with giving_way():
                try:
                    result = work(stop.is_set)
                    report: Callable[[], object] = partial(done, result)
                except Exception as error:
                    report = partial(fail, error)
            # The owner may have been deleted meanwhile.
            with suppress(RuntimeError):
                self._finished.emit(stop, report)

        threading.Thread(target=run, daemon=True).start()

    def cancel(self) -> None:
        self._stop.set()
        self._owner.setProperty("busy", False)

    def _deliver(self, stop: threading.Event, report: Callable[[], object]) -> None:
        if not stop.is_set():
            self._owner.setProperty("busy", False)
            report()
