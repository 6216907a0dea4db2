from types import SimpleNamespace

import pytest
from PySide6.QtCore import QObject, QTimer
from PySide6.QtTest import QTest

from gui import pause


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(pause, "time", clock)
    return clock


def wait_ms(owner):
    return max(timer.interval() for timer in owner.findChildren(QTimer))


def test_a_lone_change_is_answered_at_once_and_typing_once_it_stops(qapp, clock):
    owner, ends = QObject(), []
    waiting = pause.Pause(owner, lambda: ends.append(clock.now))
    waiting.start()
    waiting.start()
    assert wait_ms(owner) < 16
    while not ends:
        QTest.qWait(1)
    for _ in range(3):
        clock.now += 0.1
        waiting.start()
        assert wait_ms(owner) == 150
    assert ends == [100.0]
    waiting.stop()
    clock.now += 1
    waiting.start()
    assert wait_ms(owner) < 16
