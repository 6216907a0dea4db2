"""An open campaign's file: saved at the cost of what changed, and never over another's work."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from msgspec import Struct

from engine.core.errors import Invalid
from engine.format import codec
from engine.format.limits import TooLarge
from engine.state.campaign import Campaign
from engine.storage.atomic import check_writable, remove_leftovers, write_atomically
from engine.storage.backing_up import CampaignBackups
from engine.storage.backups import Reason, is_older_format
from engine.storage.names import path_beside
from engine.storage.reading import LARGE_BYTES, cause_of, read_file
from engine.storage.recovery import Recovery, recovered, recovery_path

# A large file is rewritten so seldom that it costs no more than this, on average.
BYTES_A_SECOND = 200_000
# Backups are compressed, so more can go into them while saving fails.
RESCUED_A_SECOND = 10 * BYTES_A_SECOND
# How long another program may pause in the middle of writing the file.
PATIENCE = timedelta(seconds=10)

Stamp = tuple[int, ...] | None


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class _OutsideVersion(Struct):
    """What another program left in the file: no campaign, if it cannot be read."""

    stamp: Stamp
    since: datetime
    campaign: Campaign | None


class CampaignFile:
    """For one thread at a time. `saved` is what the next opening would find."""

    def __init__(self, path: Path, backups: Path, holding: Campaign | None = None) -> None:
        """Raises Invalid if the file cannot be read. `holding` is what was just written to it."""
        self.path = path
        self._stamp = self._last_seen = stamp = _stamp(path)
        data = read_file(path)
        latest = data if holding else recovered(path, data)
        self.saved = holding or codec.decode(latest)
        # What the file holds by itself, without its recovery file, if that is known.
        self._written = self.saved if latest is data else None
        written_ns = stamp[0] if stamp and self._written else None
        self.backups = CampaignBackups(backups, latest, self.saved, written_ns)
        # Versions that another program wrote, which were moved out of the way of a save.
        self.set_aside: list[Path] = []
        self._size, self._may_be_older = len(data), True
        self._opened = stamp if self._written else None
        self._recovery: Recovery | None = None
        self._behind_since: datetime | None = None
        self._rescued_at: datetime | None = None
        self._outside: _OutsideVersion | None = None
        self._arrived: Campaign | None = None
        remove_leftovers(path)
        if self.behind:
            with suppress(OSError, Invalid):
                self._rewrite(self.saved, datetime.now())

    @property
    def behind(self) -> bool:
        """Whether some saved changes are only in the recovery file."""
        return self.saved is not self._written or bool(self._recovery and self._recovery.size)

    @property
    def touched(self) -> bool:
        """Whether something else has changed or removed the file."""
        return _stamp(self.path) != self._stamp

    def has_settled(self) -> bool:
        """Whether the file is as it was at the last call."""
        before, self._last_seen = self._last_seen, _stamp(self.path)
        return before == self._last_seen

    def is_being_written(self, now: datetime) -> bool:
        """Whether another program may be part of the way through the file."""
        with suppress(codec.TooNew):
            if (outside := self._outside_version(now)) and not outside.campaign:
                return abs(now - outside.since) < PATIENCE
        return False

    def save(
        self,
        campaign: Campaign,
        now: datetime,
        steps: Sequence[Campaign] = (),
        *,
        whole: bool = False,
        patient: bool = False,
    ) -> None:
        """Raises OSError or Invalid, and then the old file is whole.

        `steps` are the states since the last save. `whole` leaves nothing in the recovery file.
        A `patient` save fails rather than move a file that another program may still be writing.
        """
        self.backups.take_before_deletions([*(steps or [self.saved]), campaign], now)
        try:
            if patient and self.is_being_written(now):
                raise Invalid("Another program has not finished writing the file.")
            # A failure is reported until the file itself has been written again.
            if not self._add_to_recovery(campaign, now) or whole or self._rescued_at:
                self.backups.take_as_opened(now)
                self._rewrite(campaign, now)
        except (OSError, Invalid) as error:
            # The data folder may be on a disk that still works.
            waited = abs(now - (self._rescued_at or datetime.min)).total_seconds()
            if self._size <= max(LARGE_BYTES, waited * RESCUED_A_SECOND):
                self._rescued_at = now
                if not isinstance(error, TooLarge):
                    self.backups.take(campaign, Reason.UNSAVED, now)
            raise

    def is_due_for_rewriting(self, now: datetime) -> bool:
        if not (self._recovery and self._behind_since) or self._recovery.size > self._size:
            return self.behind
        return abs(now - self._behind_since).total_seconds() * BYTES_A_SECOND >= self._size

    def take_outside_version(self, now: datetime) -> bool:
        """Make what another program wrote the saved campaign, once ours is in a backup."""
        try:
            outside = None if self.behind else self._outside_version(now)
        except codec.TooNew:
            return False
        if not outside:
            return False
        if outside.campaign != self.saved:
            # A version that came from outside, and was not played on, is not the user's own.
            reason = Reason.ARRIVED if self.saved is self._arrived else Reason.OUTSIDE
            if not (self.backups.take(self.saved, reason, now) and outside.campaign):
                return False
            self.saved = self._written = self._arrived = outside.campaign
            self.backups.take(self.saved, Reason.ARRIVED, now)
        self._stamp, self._may_be_older = outside.stamp, True
        self._recovery = self._outside = None
        return True

    def _outside_version(self, now: datetime) -> _OutsideVersion | None:
        """Raises TooNew."""
        if (stamp := _stamp(self.path)) == self._stamp or not self.path.is_file():
            return None
        if not self._outside or self._outside.stamp != stamp:
            try:
                theirs = codec.decode(read_file(self.path))
            except codec.TooNew:
                raise
            except Invalid:
                theirs = None
            self._outside = _OutsideVersion(stamp, now, theirs)
        return self._outside

    def _add_to_recovery(self, campaign: Campaign, now: datetime) -> bool:
        if self._size <= LARGE_BYTES or self.touched or (self.behind and not self._recovery):
            return False
        if campaign is self.saved:
            return True
        check_writable(self.path)
        if not (recovery := self._recovery):
            recovery = Recovery(self.path)
            try:
                deque(recovery.start_from(self.saved), maxlen=0)
            except Invalid:
                # Upgrading took it past a limit.
                return False
            self._recovery = recovery
        try:
            recovery.add(campaign)
        except OSError:
            self._recovery = None
            return False
        self.saved, self._behind_since = campaign, self._behind_since or now
        return True

    def _rewrite(self, campaign: Campaign, now: datetime) -> None:
        self._keep_older_format(now)
        recovery = Recovery(self.path)
        make_way = partial(self._set_outside_version_aside, now)
        write_atomically(self.path, recovery.start_from(campaign), just_before=make_way)
        self._stamp = stamp = _stamp(self.path)
        self._size = stamp[2] if stamp else 0
        self._written = self.saved = campaign
        self._recovery, self._may_be_older = recovery, False
        self._behind_since = self._rescued_at = self._outside = None
        with suppress(OSError):
            recovery_path(self.path).unlink()

    def _keep_older_format(self, now: datetime) -> None:
        data = b""
        is_kept = self.backups.hold_the_opened_file and self._stamp == self._opened
        if self.touched or (self._may_be_older and not is_kept):
            with suppress(Invalid):
                data = read_file(self.path)
        try:
            if is_older_format(data):
                self.backups.keep_original(data, now)
        except OSError as error:
            raise Invalid(
                "The file is from an older Oakheart, and stays as it is until a backup of it can "
                f"be written in {self.backups.folder.parent}. {cause_of(error)}"
            ) from error

    def _set_outside_version_aside(self, now: datetime) -> None:
        outside = self._outside_version(now)
        if outside and not (outside.campaign and outside.campaign == self._written):
            # Moved, not copied: a program that still has it open goes on writing it there.
            aside = path_beside(self.path, "changed outside", now)
            self.set_aside.append(self.path.rename(aside))
