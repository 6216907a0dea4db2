"""Backups that may be the only copy of something, and files that another program is writing."""

from datetime import timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.format import codec
from engine.storage.backups import Backup, Reason, backups_in, worth_keeping
from engine.storage.campaign_file import PATIENCE, CampaignFile
from engine.storage.library import Library
from engine.storage.reading import read_campaign
from tests.engine.evening import WREN, evening
from tests.engine.storage.test_storage import MONDAY, after_evenings
from tests.systems import on_unix, on_windows

MINE = evening(name="Mine")


@pytest.fixture
def file(tmp_path):
    file = CampaignFile(Library(tmp_path).add(evening()), tmp_path / "backups")
    file.save(MINE, MONDAY)
    return file


def backed_up(file):
    return [read_campaign(backup.path) for backup in backups_in(file.backups.folder)]


def play_on(file):
    for minute in range(25):
        file.backups.take(replace(file.saved, minute=minute), Reason.PLAY, MONDAY)


@pytest.mark.parametrize("already_backed_up", [True, False])
def test_my_version_outlasts_any_number_from_outside(file, already_backed_up):
    if already_backed_up:
        file.backups.take(MINE, Reason.PLAY, MONDAY)
    for number in range(110):
        file.path.write_bytes(codec.encode(evening(name="x" * (number + 5))))
        assert file.take_outside_version(MONDAY)
    assert MINE in backed_up(file)
    assert len(backed_up(file)) == 22


def test_my_version_outlasts_those_that_arrive_between_starts(file):
    file.backups.take(MINE, Reason.CLOSED, MONDAY)
    for minute in range(25):
        file.path.write_bytes(codec.encode(evening(minute=minute)))
        CampaignFile(file.path, file.backups.folder).backups.take_as_opened(MONDAY)
    assert MINE in backed_up(file)


@pytest.mark.parametrize("already_backed_up", [True, False])
def test_a_deleted_sheet_outlasts_hours_of_play(file, already_backed_up):
    file.save(rich := MINE.with_character(replace(WREN, purse_cp=999)), MONDAY)
    if already_backed_up:
        file.backups.take(rich, Reason.PLAY, MONDAY)
    file.save(rich.without("wren"), MONDAY)
    play_on(file)
    assert rich in backed_up(file)


def test_the_last_changes_that_could_not_be_saved_outlast_hours_of_play(file):
    for name in ("First", "Last"):
        file.backups.take(evening(name=name), Reason.UNSAVED, MONDAY)
    play_on(file)
    assert {campaign.name for campaign in backed_up(file)} == {"Test", "Mine", "Last"}


def test_half_a_year_of_a_long_campaigns_backups_fits_in_100_mb():
    kept = after_evenings(range(0, 280, 2), size=1_700_000)
    assert len({backup.taken.isocalendar()[:2] for backup in kept}) == 26
    assert sum(backup.size for backup in kept) < 100_000_000


def test_a_safeguard_goes_before_routine_backups_when_room_runs_out():
    deletion = Backup(-1, MONDAY, Reason.DELETION, Path(), 10**8)
    assert deletion in worth_keeping([*after_evenings(range(7, 70, 7), size=10**8), deletion])


def test_a_save_waits_for_a_program_that_has_written_half_the_file(file):
    theirs = codec.encode(evening(name="Theirs"))
    file.path.write_bytes(theirs[:99])
    with pytest.raises(Invalid, match="has not finished"):
        file.save(later := evening(name="Later"), MONDAY, patient=True)
    assert later in backed_up(file)
    with file.path.open("ab") as other:
        other.write(theirs[99:])
    file.save(later, MONDAY + timedelta(seconds=3), patient=True)
    assert (read_campaign(file.path), file.set_aside[0].read_bytes()) == (later, theirs)


@on_windows
def test_a_program_that_holds_the_file_finishes_its_version_and_both_are_kept(file):
    theirs = codec.encode(evening(name="Theirs"))
    with file.path.open("wb", buffering=0) as other:
        other.write(theirs[:99])
        assert file.is_being_written(MONDAY)
        with pytest.raises(PermissionError):
            file.save(MINE, MONDAY + PATIENCE, patient=True)
        other.write(theirs[99:])
    assert file.path.read_bytes() == theirs
    assert MINE in backed_up(file)


@on_unix
def test_a_program_that_pauses_for_longer_finishes_its_version_beside_ours(file):
    theirs = codec.encode(evening(name="Theirs"))
    with file.path.open("wb", buffering=0) as other:
        other.write(theirs[:99])
        assert file.is_being_written(MONDAY)
        file.save(MINE, MONDAY + PATIENCE, patient=True)
        other.write(theirs[99:])
    assert (read_campaign(file.path), file.set_aside[0].read_bytes()) == (MINE, theirs)


def test_while_saving_fails_every_change_is_in_a_backup_and_they_do_not_pile_up(file):
    file.path.parent.rename(file.path.parent.with_name("unplugged"))
    for second in range(30):
        with pytest.raises(FileNotFoundError):
            file.save(evening(minute=second), MONDAY + timedelta(seconds=second))
        assert backed_up(file) == [evening(minute=second), evening()]
