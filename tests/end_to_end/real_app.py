"""The whole application on a data folder, in this process or as a real one."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog, QLineEdit

from engine.format import codec
from engine.journal import writing
from gui.app import build_window
from tests.engine.evening import evening
from tests.gui.driver import Driver, settle

ROOT = Path(__file__).parents[2]


def add_note(app, text):
    app.window.session.play("Note", partial(writing.add_note, text=text))


def saved(campaign, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(codec.encode(campaign))
    return path


def unplug(app, folder, away):
    """As when a stick is pulled out. Windows renames no folder that holds an open lock."""
    if sys.platform == "win32":
        for path, file in app.manager._lock._files.items():
            if path.is_relative_to(folder):
                file.unlock()
    folder.rename(away)


def pick_file(app, path):
    """Type a path into the file dialog in front."""
    app.front.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    app.front.accept()
    settle()


def oakheart(*arguments, **environment):
    """Run the command to its end."""
    return subprocess.run(
        [sys.executable, ROOT / "main.py", *arguments],
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "PYTHONUTF8": "1", **environment},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


@pytest.fixture
def night(tmp_path):
    """The file of the game night's campaign, outside the data folder."""
    return saved(evening(), tmp_path / "games" / "night.json")


@pytest.fixture
def start(qtbot, tmp_path, monkeypatch):
    """`start(path)`, `start(demo=True)` or `start()` gives a Driver, which also has `manager`.

    The data folder is tmp_path / "data". To restart, close the window and call it again.
    """
    managers = []
    monkeypatch.setattr("gui.files.autosave.SAVE_DELAY_MS", 20)
    monkeypatch.setattr("gui.files.autosave.WATCH_EVERY_MS", 40)

    def starting(path=None, *, demo=False, data_dir=tmp_path / "data"):
        manager = build_window(data_dir, path, demo=demo)
        managers.append(manager)
        manager.session.random.seed(1)
        manager.window.show()
        manager.window.activateWindow()
        settle()
        driver = Driver(manager.window)
        driver.manager = manager
        return driver

    yield starting
    for manager in managers:
        for dialog in manager.window.findChildren(QDialog):
            dialog.reject()
        manager.release()
        manager.window.close()
        manager.window.deleteLater()
    settle()
