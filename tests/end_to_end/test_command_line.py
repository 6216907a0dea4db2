"""The real process."""

import json
import sys

from msgspec.structs import replace

from engine.storage.reading import read_campaign
from engine.version import __version__
from gui.preferences import load_preferences
from tests.end_to_end.kill_harness import kill_repeatedly, start_typist
from tests.end_to_end.real_app import oakheart, saved
from tests.engine.evening import evening
from tests.systems import on_linux


def test_version_and_check_load_no_qt(tmp_path):
    path = saved(replace(evening(), name="Борис 李"), tmp_path / "night.json")
    version = oakheart("--version", PYTHONPROFILEIMPORTTIME="1")
    check = oakheart("--check", path, PYTHONPROFILEIMPORTTIME="1", PYTHONIOENCODING="ascii")
    assert version.stdout == f"Oakheart {__version__}\n"
    printed = json.loads(check.stdout)
    assert (printed["kind"], printed["name"]) == ("campaign", "Борис 李")
    assert [record["name"] for record in printed["records"]][:2] == ["Brann", "Wren"]
    assert "PySide6" not in version.stderr + check.stderr


def test_check_names_the_cause(tmp_path):
    path = saved(evening(), tmp_path / "night.json")
    path.write_bytes(path.read_bytes()[:300])
    result = oakheart("--check", path)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{path}: It is cut short")


@on_linux
def test_no_display_is_one_clear_line(tmp_path):
    result = oakheart("--data-dir", tmp_path, QT_QPA_PLATFORM="xcb", DISPLAY="")
    assert result.returncode == 1
    assert result.stderr.startswith("Oakheart found no display")


def test_screenshots_show_every_tab_and_keep_the_remembered_one(tmp_path):
    (tmp_path / "preferences.json").write_text('{"tab": "Checks"}')
    result = oakheart("--demo", "--data-dir", tmp_path, "--screenshots", tmp_path / "shots")
    assert result.returncode == 0, result.stderr
    assert "Traceback" not in result.stderr
    shots = {path.stem: path.read_bytes() for path in (tmp_path / "shots").glob("*.png")}
    names = ("character", "melee", "checks", "climbing", "crafting", "melee-encounters")
    assert len({shots[name] for name in names}) == len(names)
    assert load_preferences(tmp_path).tab == "Checks"


def test_screenshots_of_a_missing_file_fail_without_waiting_for_anyone(tmp_path):
    result = oakheart(tmp_path / "no.json", "--data-dir", tmp_path, "--screenshots", tmp_path)
    assert result.returncode == 1
    assert "is not there" in result.stderr


def test_a_killed_process_leaves_a_whole_file_and_no_lock_that_blocks(tmp_path):
    # How far behind it may be is the harness's own check: a busy CI machine cannot promise it.
    kill_repeatedly(tmp_path, 3)
    assert read_campaign(tmp_path / "night.json").characters == evening().characters


def test_a_live_process_keeps_others_out_and_saves_when_told_to_end(start, tmp_path):
    path = saved(evening(), tmp_path / "night.json")
    child, first = start_typist(path, tmp_path / "theirs", 0)
    try:
        assert "open in another Oakheart window" in start(path).text()
    finally:
        child.terminate()
        with child:
            typed = [line.split()[0] for line in (first, *child.stdout)]
    # Windows has no polite signal: there, terminate kills.
    if sys.platform != "win32":
        assert [entry.text for entry in read_campaign(path).journal] == typed
        assert not list(tmp_path.glob(".*"))
