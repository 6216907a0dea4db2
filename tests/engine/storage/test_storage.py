import json
import os
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.format import codec, limits
from engine.journal.writing import add_note
from engine.party.restore import restore_character
from engine.state.fight import PendingWound
from engine.storage import backups
from engine.storage.atomic import write_atomically
from engine.storage.backups import Backup, Reason, back_up_bytes, backups_in, worth_keeping
from engine.storage.campaign_file import CampaignFile
from engine.storage.differences import compare
from engine.storage.library import Library
from engine.storage.names import safe_stem
from engine.storage.reading import read_campaign
from tests.engine.evening import BRANN, WREN, evening
from tests.engine.table import at_level, character, play
from tests.systems import needs_links

MONDAY = datetime(2026, 1, 5, 19)


def do_chores(file, now):
    while backup := file.backups.due(file.saved, now):
        backup()
    if file.is_due_for_rewriting(now):
        file.save(file.saved, now, whole=True)


def after_evenings(days, size=1):
    """What is left after thirty backups on each of these days, thinned out as they are taken."""
    kept = []
    moments = [MONDAY + timedelta(days=day, minutes=9 * n) for day in days for n in range(30)]
    for number, moment in enumerate(moments):
        kept = worth_keeping([Backup(number, moment, Reason.PLAY, Path(), size), *kept])
    return kept


def test_backups_thin_out_into_days_and_weeks():
    kept = after_evenings(range(0, 280, 2))
    newest = kept[0].number
    assert [backup.number for backup in kept[:20]] == list(range(newest, newest - 20, -1))
    assert [(kept[20].taken - backup.taken).days for backup in kept[20:34]] == [*range(0, 28, 2)]
    assert len({backup.taken.isocalendar()[:2] for backup in kept}) == 26
    assert len(kept) <= 60


def test_a_campaign_that_rested_for_years_keeps_its_old_backups():
    assert after_evenings([0, 1000])[-1].taken == MONDAY


def test_backups_are_bounded_in_size_and_still_reach_back():
    kept = after_evenings(range(0, 70, 7), size=backups.MAX_BYTES // 10)
    assert len(kept) == 10
    assert (kept[0].taken - kept[-1].taken).days >= 21
    assert len(after_evenings([0], size=backups.MAX_BYTES)) == 3


def test_a_backup_is_not_repeated_and_its_order_ignores_the_clock(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for data, days in ((b"a", 5), (b"a", 6), (b"b", 0)):
        back_up_bytes(tmp_path, data, Reason.PLAY, MONDAY + timedelta(days))
    assert [backup.path.read_bytes() for backup in backups_in(tmp_path)] == [b"b", b"a"]
    assert (tmp_path / "notes.txt").exists()


def test_the_opened_bytes_are_backed_up_first_and_play_every_ten_minutes(tmp_path):
    path, opened = tmp_path / "night.json", b"\xef\xbb\xbf" + codec.encode(evening())
    path.write_bytes(opened)
    file = CampaignFile(path, tmp_path / "backups")
    for minute in range(25):
        file.save(evening(minute=minute), now := MONDAY + timedelta(minutes=minute))
        do_chores(file, now)
    *during, first = backups_in(file.backups.folder)
    assert first.path.read_bytes() == opened
    assert [read_campaign(backup.path).minute for backup in during] == [20, 10]


def test_a_campaign_that_would_not_open_again_is_not_written(tmp_path, monkeypatch):
    path = Library(tmp_path).add(evening())
    file = CampaignFile(path, tmp_path / "backups")
    monkeypatch.setattr(limits, "MAX_BYTES", path.stat().st_size + 100)
    with pytest.raises(Invalid, match="larger than the limit"):
        file.save(evening().with_character(replace(WREN, notes="x" * 200)), MONDAY)
    with pytest.raises(Invalid, match="belongs to no character"):
        file.save(evening(wounds=(PendingWound("odo", 1, ""),)), MONDAY)
    assert read_campaign(path) == evening()


def test_a_write_that_fails_midway_leaves_only_the_old_file(tmp_path):
    def pieces():
        yield b"new" * 200_000
        raise OSError("unplugged")

    (tmp_path / "file").write_bytes(b"old")
    with pytest.raises(OSError, match="unplugged"):
        write_atomically(tmp_path / "file", pieces())
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@needs_links
def test_a_write_follows_a_link_and_keeps_the_mode(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    mode = target.stat().st_mode
    write_atomically(link, b"new")
    assert (target.read_bytes(), target.stat().st_mode) == (b"new", mode)


@given(st.text() | st.sampled_from(["CON", "nul ", "com1", "a.", "Lpt9.txt"]))
def test_any_text_gives_a_name_that_every_system_takes(text):
    stem = safe_stem(text)
    assert 0 < len(os.fsencode(stem)) < 200
    assert not set(stem) & set('<>:"/\\|?*.\0\n')
    assert stem == stem.strip()
    assert stem.upper() not in ("CON", "NUL", "COM1")


def test_a_new_campaign_never_inherits_a_file_or_its_backups(tmp_path):
    library = Library(tmp_path)
    first, second = library.add(evening()), library.add(evening())
    library.back_up_file(first, MONDAY)
    first.unlink()
    assert len({first, second, library.add(evening())}) == 3


@needs_links
def test_a_new_campaign_is_not_written_through_a_link_whose_file_is_away(tmp_path):
    library = Library(tmp_path)
    library.campaigns.mkdir()
    (library.campaigns / "Test.json").symlink_to(tmp_path / "away.json")
    assert library.add(evening()).name == "Test 2.json"


def test_a_delete_that_fills_another_disk_leaves_no_half_copy(tmp_path, monkeypatch):
    def copy_half(_, target):
        target.write_text("{")
        raise OSError("No space left on device")

    monkeypatch.setattr("shutil.move", copy_half)
    library = Library(tmp_path)
    path = library.add(evening())
    with pytest.raises(OSError, match="No space"):
        library.delete(path)
    assert (read_campaign(path), [*library.deleted.iterdir()]) == (evening(), [])


def test_campaigns_that_began_alike_do_not_share_what_came_after(tmp_path):
    library = Library(tmp_path)
    for name in ("one", "other"):
        for data in (b"sample", name.encode()):
            back_up_bytes(library.backups_of(tmp_path / name), data, Reason.PLAY, MONDAY)
    history = library.history(tmp_path / "one")
    assert [backup.path.read_bytes() for backup in history] == [b"one", b"sample"]


@pytest.mark.parametrize("indent", ["as saved", None, 3])
def test_journals_are_compared_however_the_backup_is_laid_out(tmp_path, indent):
    then = play(evening(), add_note, text="Rain")
    data = codec.encode(then)
    if indent != "as saved":
        data = json.dumps(json.loads(data), indent=indent).encode()
    (path := tmp_path / "backup.json").write_bytes(data)
    nows = (then, evening(), play(evening(), add_note, text="Snow"))
    assert [compare(path, now).summary for now in nows] == [
        "The same as now",
        "1 journal entry more",
        "Other journal entries",
    ]


def test_differences_are_told_from_the_backups_side(tmp_path):
    now = evening(minute=2000, name="Fen").without("wren").with_character(character("Odo"))
    found = compare(
        Library(tmp_path).add(evening()),
        now.with_character(replace(BRANN, purse_cp=5, notes="Poor")),
    )
    assert found.lines == (
        "Still has Wren",
        "Lacks Odo",
        "Differs in Brann",
        "Day 1, 08:00 instead of Day 2, 09:20",
        "Differs in the name",
    )
    assert [sheet.changes for sheet in found.sheets] == [
        "Deleted since",
        "Notes, purse 20 gp (now 5 cp)",
    ]


def test_a_restored_character_replaces_its_sheet_and_never_a_namesake():
    restore = {"sheet": WREN, "taken": "Monday"}
    changed = evening().with_character(at_level(WREN, 9))
    assert play(changed, restore_character, **restore).characters == evening().characters
    other = evening().without("wren").with_character(replace(BRANN, name="Wren"))
    after = play(other, restore_character, **restore)
    assert (after.character("brann").name, after.character("wren").name) == ("Wren", "Wren 2")
