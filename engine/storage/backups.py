"""One campaign's backups: the recent ones, then one a day, then one a week."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from engine.core.errors import Invalid
from engine.format.codec import format_of
from engine.state.campaign import FORMAT_VERSION
from engine.storage.atomic import write_atomically

RECENT = 20
DAYS = 14
WEEKS = 26
MAX_BYTES = 500 * 2**20
ALWAYS_KEPT = 3

_NAME = re.compile(r"(\d{1,9})_(\d{8}T\d{6})_([a-z-]+)\.json")


class Reason(StrEnum):
    OPENED = "on-opening"
    PLAY = "during-play"
    CLOSED = "on-closing"
    DELETION = "before-a-deletion"
    RESTORE = "before-a-restore"
    OUTSIDE = "before-an-outside-change"
    ARRIVED = "changed-outside"
    REPLACED = "before-it-was-replaced"
    UNSAVED = "when-saving-failed"
    UPGRADE = "before-the-upgrade"


class Backup(Struct, frozen=True, order=True):
    """`number` counts up, so the order survives a clock that is set back."""

    number: int
    taken: datetime
    reason: Reason
    path: Path
    size: int


def backups_in(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if name := _NAME.fullmatch(path.name):
                with suppress(ValueError, OSError):
                    taken, size = datetime.fromisoformat(name[2]), path.stat().st_size
                    found.append(Backup(int(name[1]), taken, Reason(name[3]), path, size))
    return sorted(found, reverse=True)


def take_backup(folder: Path, pieces: Sequence[bytes], reason: Reason, now: datetime) -> None:
    """Add a backup, unless the newest holds the same, and thin out the old ones."""
    newest = next(iter(backups := backups_in(folder)), None)
    alike = [b for b in backups if b.reason is reason] if reason is Reason.UPGRADE else backups[:1]
    if any(b.size == sum(map(len, pieces)) and _holds(b.path, pieces) for b in alike):
        return
    folder.mkdir(parents=True, exist_ok=True)
    for leftover in folder.glob(".*.tmp"):
        leftover.unlink()
    number = newest.number + 1 if newest else 1
    write_atomically(folder / f"{number:05}_{now:%Y%m%dT%H%M%S}_{reason}.json", pieces)
    backups = backups_in(folder)
    for backup in set(backups) - set(worth_keeping(backups)):
        backup.path.unlink(missing_ok=True)


def reason_for(data: bytes, usual: Reason) -> Reason:
    """A file of an older format is kept for good."""
    with suppress(Invalid):
        if format_of(data) < FORMAT_VERSION:
            return Reason.UPGRADE
    return usual


def _holds(path: Path, pieces: Sequence[bytes]) -> bool:
    with path.open("rb") as file:
        return all(file.read(len(piece)) == piece for piece in pieces)


def worth_keeping(backups: Sequence[Backup]) -> list[Backup]:
    """Only days and weeks of use count, so a campaign that rests for a year loses nothing."""
    # Later items overwrite earlier ones, which leaves the first backup of each day and week.
    daily = list({backup.taken.date(): backup for backup in backups}.values())
    weekly = list({backup.taken.isocalendar()[:2]: backup for backup in backups}.values())
    generations = (backups[:RECENT], daily[:DAYS], weekly[:WEEKS])
    # When space runs out, each generation gives up its oldest in turn.
    by_worth = [each[rank] for rank in range(WEEKS) for each in generations if rank < len(each)]
    kept: list[Backup] = []
    size = 0
    for backup in dict.fromkeys([*backups[:ALWAYS_KEPT], *by_worth]):
        size += backup.size
        if len(kept) < ALWAYS_KEPT or size <= MAX_BYTES:
            kept.append(backup)
    return sorted({*kept, *(b for b in backups if b.reason is Reason.UPGRADE)}, reverse=True)
