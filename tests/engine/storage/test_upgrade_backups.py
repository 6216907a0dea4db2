"""Nothing writes over a file of an older format until its own bytes are kept for good."""

from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.format import codec
from engine.storage.backups import Reason, backups_in
from engine.storage.campaign_file import CampaignFile
from engine.storage.library import Library
from tests.engine.format.test_upgrading import FIRST
from tests.engine.storage.test_storage import do_chores

MONDAY = datetime(2026, 1, 5, 19)
UPGRADED = codec.encode(codec.decode(FIRST))


def originals(folder):
    return [each.path.read_bytes() for each in backups_in(folder) if each.reason is Reason.UPGRADE]


@pytest.mark.parametrize("arrives", ["before opening", "while idle", "before a save"])
def test_the_original_is_kept_once_and_outlasts_every_other_backup(tmp_path, arrives):
    path = tmp_path / "old.json"
    path.write_bytes(FIRST if arrives == "before opening" else UPGRADED)
    file = CampaignFile(path, tmp_path / "backups")
    if arrives != "before opening":
        file.save(file.saved, MONDAY)
        path.write_bytes(FIRST)
    if arrives == "while idle":
        assert file.take_outside_version(MONDAY)
    for week in range(30):
        file.save(replace(file.saved, minute=week), now := MONDAY + timedelta(weeks=week))
        do_chores(file, now)
    assert originals(file.backups.folder) == [FIRST]
    assert codec.format_of(path.read_bytes()) == codec.FORMAT_VERSION


def test_the_original_stays_until_its_backup_can_be_made(tmp_path):
    (path := tmp_path / "old.json").write_bytes(FIRST)
    (tmp_path / "backups").write_text("in the way")
    file = CampaignFile(path, tmp_path / "backups")
    with pytest.raises(Invalid, match="stays as it is until a backup"):
        file.save(replace(file.saved, name="Renamed"), MONDAY)
    assert path.read_bytes() == FIRST
    file.backups.folder.unlink()
    file.save(replace(file.saved, name="Renamed"), MONDAY)
    assert originals(file.backups.folder) == [FIRST]


def test_an_original_that_is_saved_over_is_kept_for_good(tmp_path):
    (path := tmp_path / "old.json").write_bytes(FIRST)
    Library(tmp_path).back_up_file(path, MONDAY)
    assert originals(Library(tmp_path).backups_of(path)) == [FIRST]
