"""A large campaign's saves cost what changed, and outlast a crash."""

import json
import os
from datetime import timedelta
from random import Random

import pytest
from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.exchange.files import read_any
from engine.format import codec, limits
from engine.state.journal import Entry, Event, Journal
from engine.state.record import swapped
from engine.storage.backups import Reason, backups_in
from engine.storage.campaign_file import CampaignFile
from engine.storage.differences import compare
from engine.storage.library import Library
from engine.storage.reading import read_campaign, read_file
from engine.storage.recovery import recovery_path
from tests.engine.evening import WREN, evening
from tests.engine.storage.test_storage import MONDAY, do_chores
from tests.engine.table import character


def large():
    def page(number):
        return tuple(Entry(Event.NOTE, f"Zoë {number} {n}: rain. " * 20, 0) for n in range(100))

    return evening(journal=Journal(tuple(map(page, range(20)))))


@pytest.fixture
def file(tmp_path):
    path = Library(tmp_path).add(large())
    return CampaignFile(path, tmp_path / "backups")


def noted(campaign, text):
    return campaign.with_character(replace(WREN, notes=text))


def changed_at_random(campaign, random):
    journal, word = campaign.journal, str(random.random())
    number = random.randrange(len(journal.pages))
    page = journal.pages[number]
    hidden = swapped(journal.pages, number, swapped(page, 0, replace(page[0], text=word)))
    return random.choice(
        [
            noted(campaign, word),
            campaign.without("wren"),
            campaign.with_character(character(word)),
            replace(campaign, characters=campaign.characters[::-1], name=word),
            replace(campaign, characters=(), minute=random.randrange(9)),
            replace(campaign, journal=journal.plus(Entry(Event.NOTE, word, 0))),
            replace(campaign, journal=Journal(hidden)),
        ]
    )


def test_after_any_changes_and_undos_a_crash_loses_nothing(file):
    random, states, before = Random(1), [file.saved], file.path.read_bytes()
    for _ in range(40):
        undo = random.random() < 0.2
        states.append(random.choice(states) if undo else changed_at_random(states[-1], random))
        file.save(states[-1], MONDAY)
        assert read_any(file.path) == states[-1]
    assert file.path.read_bytes() == before
    reopened = CampaignFile(file.path, file.backups.folder)
    assert reopened.saved == read_campaign(file.path) == states[-1]
    assert list(file.path.parent.iterdir()) == [file.path]


def test_a_keystroke_costs_its_sheet_even_after_old_pages_have_changed(file):
    pages = file.saved.journal.pages
    file.save(
        replace(file.saved, journal=Journal((*(p[1:] for p in pages[:9]), *pages[9:]))), MONDAY
    )
    before = recovery_path(file.path).stat().st_size
    for count in range(60):
        file.save(noted(file.saved, "x" * count), MONDAY)
    assert recovery_path(file.path).stat().st_size - before < 60 * 2000


def test_the_file_catches_up_in_time(file):
    file.save(noted(file.saved, "Later"), MONDAY)
    do_chores(file, MONDAY + timedelta(seconds=1))
    assert read_campaign(file.path) == large()
    do_chores(file, MONDAY + timedelta(seconds=10))
    assert read_campaign(file.path) == file.saved
    assert not recovery_path(file.path).exists()


def test_a_whole_save_leaves_one_file_even_if_everything_was_undone(file):
    first = file.saved
    file.save(noted(first, "Oops"), MONDAY)
    file.save(first, MONDAY)
    assert file.behind
    file.save(first, MONDAY, whole=True)
    assert list(file.path.parent.iterdir()) == [file.path]


def test_a_small_campaign_is_written_whole_each_time(tmp_path):
    file = CampaignFile(Library(tmp_path).add(evening()), tmp_path / "backups")
    file.save(noted(file.saved, "Now"), MONDAY)
    assert read_campaign(file.path) == file.saved


def test_a_save_that_was_cut_short_gives_the_one_before(file):
    for text in ("One", "Two"):
        file.save(noted(file.saved, text), MONDAY)
    os.truncate(recovery_path(file.path), recovery_path(file.path).stat().st_size - 9)
    assert read_any(file.path).character("wren").notes == "One"
    file.save(noted(file.saved, "Three"), MONDAY)
    assert read_any(file.path).character("wren").notes == "Three"


def test_changes_are_never_applied_to_another_version(file):
    file.save(noted(file.saved, "Mine"), MONDAY)
    file.path.write_bytes(codec.encode(theirs := replace(large(), name="Tost")))
    assert read_any(file.path) == theirs


def test_an_older_file_is_recovered_and_its_own_bytes_are_kept(tmp_path):
    pages = [[{"topic": "note", "text": "Rain. " * 999, "minute": 0}] * 100]
    old = json.dumps({"format_version": 1, "name": "Old", "journal": {"pages": pages}}).encode()
    (path := tmp_path / "old.json").write_bytes(old)
    file = CampaignFile(path, tmp_path / "backups")
    file.save(replace(file.saved, name="New"), MONDAY)
    assert path.read_bytes() == old
    assert CampaignFile(path, tmp_path / "backups").saved == read_campaign(path) == file.saved
    [original] = backups_in(tmp_path / "backups")
    assert (original.reason, read_file(original.path)) == (Reason.UPGRADE, old)


@pytest.mark.parametrize("changed", [True, False])
def test_an_outside_version_never_replaces_changes_that_only_the_recovery_file_has(file, changed):
    file.save(mine := noted(file.saved, "Mine"), MONDAY)
    file.path.write_bytes(codec.encode(theirs := replace(large(), minute=480 + changed)) + b" ")
    assert not file.take_outside_version(MONDAY)
    file.save(mine, MONDAY)
    assert read_campaign(file.path) == mine
    assert list(map(read_campaign, file.set_aside)) == [theirs] * changed


def test_a_change_past_a_limit_is_not_recorded(file, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", file.path.stat().st_size + 100)
    with pytest.raises(limits.TooLarge):
        file.save(noted(file.saved, "x" * 200), MONDAY)
    file.save(noted(file.saved, "x"), MONDAY)
    assert read_any(file.path) == file.saved


def test_a_large_backup_is_compressed_and_its_damage_is_noticed(file):
    file.backups.take(noted(file.saved, "New"), Reason.PLAY, MONDAY)
    newest, opened = backups_in(file.backups.folder)
    assert read_file(opened.path) == file.path.read_bytes()
    assert opened.size < file.path.stat().st_size / 10
    assert compare(newest.path, file.saved).lines == ("Differs in Wren",)
    packed = newest.path.read_bytes()
    for ruin in (packed[:-3], packed[:99] + bytes(9) + packed[108:], b"{}"):
        newest.path.write_bytes(ruin)
        with pytest.raises(Invalid, match="damaged or cut short"):
            compare(newest.path, file.saved)
