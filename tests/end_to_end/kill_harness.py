"""Kills the real process at random moments while notes are typed into it.

python -m tests.end_to_end.kill_harness [KILLS] [CAMPAIGN.json]
"""

import os
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine.format import codec
from engine.state.journal import PAGE_SIZE, Entry, Event, Journal
from engine.storage.backups import backups_in
from engine.storage.reading import read_campaign
from engine.storage.recovery import read_latest
from tests.engine.evening import evening

ROOT = Path(__file__).parents[2]


class Kill(Struct):
    """`behind` is the age in seconds, at the kill, of the oldest note that was lost."""

    behind: float
    during_a_write: bool


def long_campaign():
    """Some megabytes, so that a write lasts long enough to be hit."""
    page = (Entry(Event.NOTE, "Rain again. " * 40, 0),) * PAGE_SIZE
    return replace(evening(), journal=Journal((page,) * 50))


def type_notes_for_ever(run):
    """The child: the real command, with a typist. It reports each note once it is entered."""
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest

    import main
    from gui import app

    build_window, numbers = app.build_window, count()

    def with_typist(*args, **kwargs):
        manager = build_window(*args, **kwargs)
        if manager.path is None:
            sys.exit("The campaign did not open.")

        def type_one():
            note = f"{run}-{next(numbers)}"
            QTest.keyClicks(manager.window.sidebar.note, note)
            QTest.keyClick(manager.window.sidebar.note, Qt.Key.Key_Return)
            print(note, time.time(), flush=True)

        QTimer(manager, interval=30, timeout=type_one).start()
        if run % 2:
            # As Save now does. Left alone, a large file is too seldom rewritten to be hit.
            QTimer(manager, interval=1500, timeout=manager.autosave.flush).start()
        return manager

    app.build_window = with_typist
    sys.exit(main.main())


def start_typist(path, data_dir, run):
    """Returns once the first note is in, with the line that reports it."""
    code = f"from tests.end_to_end.kill_harness import *; type_notes_for_ever({run})"
    child = subprocess.Popen(
        [sys.executable, "-c", code, path, "--data-dir", data_dir],
        cwd=ROOT,
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "*.warning=false"},
        stdout=subprocess.PIPE,
        text=True,
    )
    first = child.stdout.readline()
    assert first, "The process ended before it typed a note."
    return child, first


def kill_once(path, data_dir, run, random):
    """Every other kill waits for a write to be under way, which chance alone would seldom hit."""
    child, first = start_typist(path, data_dir, run)
    old = set(path.parent.glob("*.tmp"))
    time.sleep(random.uniform(0.2, 2))
    deadline = time.time() + 2 * (run % 2)
    while time.time() < deadline and not set(path.parent.glob("*.tmp")) - old:
        time.sleep(0.001)
    killed_at = time.time()
    child.kill()
    with child:
        lines = [first, *child.stdout]
    typed = [line.split() for line in lines if line.endswith("\n")]
    kept = {entry.text for entry in codec.decode(read_latest(path)).journal}
    lost = [float(moment) for note, moment in typed if note not in kept]
    behind = max(0, killed_at - min(lost, default=killed_at))
    return Kill(behind, bool(set(path.parent.glob("*.tmp")) - old))


def kill_repeatedly(folder, times, data=None):
    """All on one file, so that each start also meets the lock of the process before."""
    path, data_dir, random = folder / "night.json", folder / "data", Random(1)
    path.write_bytes(data or codec.encode(long_campaign()))
    kills = [kill_once(path, data_dir, run, random) for run in range(times)]
    for backups in data_dir.glob("backups/*"):
        for backup in backups_in(backups):
            read_campaign(backup.path)
    assert not (data_dir / "oakheart.log").exists()
    return kills


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        times = int(sys.argv[1]) if sys.argv[1:] else 200
        data = Path(sys.argv[2]).read_bytes() if sys.argv[2:] else None
        results = kill_repeatedly(Path(scratch), times, data)
    behind = sorted(kill.behind for kill in results)
    print(
        f"{len(results)} kills, {sum(kill.during_a_write for kill in results)} during a write. "
        f"Every file opened. Seconds behind: median {behind[len(behind) // 2]:.2f}, "
        f"worst {behind[-1]:.2f}."
    )
    sys.exit(behind[-1] > 1)
