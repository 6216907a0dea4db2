"""What saving a long campaign costs, in the real window. Linux only.

python -m tests.benchmarks.saving CAMPAIGN.json
"""

import json
import re
import shutil
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.state.journal import Entry, Event
from engine.storage.backups import Reason, backups_in
from gui import runtime
from gui.app import build_window
from gui.background import is_busy
from gui.files.campaigns.restore import restore
from tests.gui.driver import Driver


def figure(file, key):
    return int(re.search(rf"{key}:\s*(\d+)", Path("/proc/self", file).read_text())[1])


def longest_stall(seconds):
    """In milliseconds, between the ticks of a 1 ms timer."""
    ticks, loop = [time.perf_counter()], QEventLoop()
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    QTimer.singleShot(int(seconds * 1000), loop.quit)
    loop.exec()
    ticks.append(time.perf_counter())
    return round(1000 * max(map(float.__sub__, ticks[1:], ticks)))


def type_sixty_keys(app):
    """Returns the stall that followed each."""
    field, stalls = app.find("Name"), []
    field.setFocus()
    for _ in range(60):
        QTest.keyClick(field, "a")
        stalls.append(longest_stall(0.5))
    return sorted(stalls)


def play_for_weeks(backups, campaign):
    """One night a week. Each has a deletion, and the last has four hours of backups."""
    for week in range(1, 28):
        for tenth in range(24 if week == 27 else 2):
            campaign = replace(campaign, journal=campaign.journal.plus(Entry(Event.NOTE, "On", 0)))
            now = datetime.now() + timedelta(weeks=week, minutes=10 * tenth)
            backups.take(campaign, Reason.DELETION if tenth == 1 else Reason.PLAY, now)
    return backups_in(backups.folder)


def measure(path, data_dir):
    found, written = {}, figure("io", "wchar")
    runtime.before_start()
    manager = build_window(data_dir, path)
    manager.window.show()
    runtime.after_start()
    app = Driver(manager.window)
    manager.window.show_characters()
    # Pages and charts load in the first quiet seconds.
    longest_stall(7)
    stalls = type_sixty_keys(app)
    found["Stall after a keystroke, ms: median, worst"] = stalls[30], stalls[-1]
    found["MB written by opening and 60 keystrokes"] = (figure("io", "wchar") - written) / 1e6
    manager.autosave.flush()
    found["Stall during a rewrite, ms"] = longest_stall(3)
    found["MB written, with the rewrite"] = (figure("io", "wchar") - written) / 1e6
    kept = play_for_weeks(manager.autosave.file.backups, app.campaign)
    found["Backups, weeks and MB"] = (
        len(kept),
        len({backup.taken.isocalendar()[:2] for backup in kept}),
        sum(backup.size for backup in kept) / 1e6,
    )
    found["Peak MB before Restore"] = figure("status", "VmHWM") * 1024 // 10**6
    restore(manager)
    while longest_stall(0.5) and is_busy(manager.window):
        pass
    found["Peak MB with Restore open"] = figure("status", "VmHWM") * 1024 // 10**6
    manager.release()
    return found


if __name__ == "__main__":
    QApplication([sys.argv[0], "-style", "fusion"])
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copyfile(sys.argv[1], Path(scratch, "campaign.json"))
        print(json.dumps(measure(copy, Path(scratch, "data")), indent=2))
