import gc
import threading

from PySide6.QtCore import QObject
from shiboken6 import delete

from gui.background import Job


def test_garbage_is_collected_only_on_the_windows_thread(qtbot):
    owner, threads, done = QObject(), set(), []

    def note_thread(*_):
        threads.add(threading.current_thread())

    def make_garbage(cancelled):
        return [[] for _ in range(50_000)]

    gc.callbacks.append(note_thread)
    try:
        Job(owner).start(make_garbage, done.append)
        qtbot.waitUntil(lambda: bool(done) and gc.isenabled())
        make_garbage(None)
    finally:
        gc.callbacks.remove(note_thread)
    assert threads == {threading.main_thread()}


def test_work_whose_owner_has_gone_is_not_delivered(qtbot):
    owner, go, done = QObject(), threading.Event(), []
    Job(owner).start(lambda _: go.wait(), done.append)
    delete(owner)
    go.set()
    qtbot.waitUntil(gc.isenabled)
    assert done == []
