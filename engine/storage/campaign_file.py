"""An open campaign's file: saved whole, backed up, and never written over someone else's work."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from engine.core.errors import Invalid
from engine.format import codec
from engine.state.campaign import Campaign
from engine.storage.atomic import remove_leftovers, write_atomically
from engine.storage.backups import Reason, backups_in, reason_for, take_backup
from engine.storage.names import free_path, safe_stem
from engine.storage.reading import read_campaign, read_file

BACKUP_EVERY = timedelta(minutes=10)
RESCUE_EVERY = timedelta(minutes=2)

Stamp = tuple[int, ...] | None


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class CampaignFile:
    """For one thread at a time. `saved` is the campaign as it was last read or written."""

    def __init__(self, path: Path, backups: Path) -> None:
        """Raises Invalid if the file cannot be read."""
        self.path, self.backups = path, backups
        self._stamp = self._last_seen = _stamp(path)
        data = read_file(path)
        self.saved = self._backed_up = codec.decode(data)
        self._as_opened: bytes | None = data
        self._backed_up_at = datetime.min
        self._rescued_at = datetime.min
        self._may_be_older = True
        # Versions that another program wrote, which were moved out of the way of a save.
        self.set_aside: list[Path] = []
        self.backup_error: OSError | None = None
        # Whether the newest backup has later changes than the file had when it was opened.
        self.behind_a_backup = False

    @property
    def touched(self) -> bool:
        """Whether something else has changed or removed the file."""
        return _stamp(self.path) != self._stamp

    def has_settled(self) -> bool:
        """Whether the file is as it was at the last call, so that nothing is still writing it."""
        before, self._last_seen = self._last_seen, _stamp(self.path)
        return before == self._last_seen

    def back_up_as_opened(self, now: datetime) -> None:
        """Keep the very bytes that were opened. This is left until the window is up."""
        if self._as_opened is not None:
            data, self._as_opened = self._as_opened, None
            remove_leftovers(self.path)
            self.behind_a_backup = self._is_behind_its_backup(data)
            self._keep([data], self.saved, reason_for(data, Reason.OPENED), now)

    def back_up(self, campaign: Campaign, reason: Reason, now: datetime) -> bool:
        self.back_up_as_opened(now)
        if campaign is not self._backed_up or self.backup_error:
            self._keep(list(codec.pieces(campaign)), campaign, reason, now)
        return self.backup_error is None

    def save(self, campaign: Campaign, now: datetime) -> None:
        """Raises OSError or Invalid, and then the old file is whole."""
        self.back_up_as_opened(now)
        if self._would_lose_a_character(campaign):
            self.back_up(self.saved, Reason.DELETION, now)
        pieces = list(codec.pieces(campaign))
        try:
            codec.check_limits(pieces)
            codec.check_references(campaign)
        except Invalid as error:
            raise Invalid(f"It would not open again, so undo the last change. {error}") from error
        try:
            self._keep_older_format(now)
            self._set_outside_version_aside(now)
            write_atomically(self.path, pieces)
        except OSError:
            # The data folder may be on a disk that still works.
            if abs(now - self._rescued_at) >= RESCUE_EVERY:
                self._rescued_at = now
                self.back_up(campaign, Reason.UNSAVED, now)
            raise
        self._stamp, self.saved, self._rescued_at = _stamp(self.path), campaign, datetime.min
        if abs(now - self._backed_up_at) >= BACKUP_EVERY:
            self.back_up(campaign, Reason.PLAY, now)

    def take_outside_version(self, now: datetime) -> bool:
        """Make what another program wrote the saved campaign, once ours is in a backup."""
        stamp = _stamp(self.path)
        try:
            theirs = read_campaign(self.path)
        except Invalid:
            return False
        if theirs != self.saved:
            if not self.back_up(self.saved, Reason.OUTSIDE, now):
                return False
            self.saved = theirs
            self.back_up(theirs, Reason.ARRIVED, now)
        self._stamp, self._may_be_older = stamp, True
        return True

    def _keep_older_format(self, now: datetime) -> None:
        if (self._may_be_older or self.touched) and self.path.is_file():
            data = read_file(self.path)
            if reason_for(data, Reason.OPENED) is Reason.UPGRADE:
                take_backup(self.backups, [data], Reason.UPGRADE, now)
        self._may_be_older = False

    def _set_outside_version_aside(self, now: datetime) -> None:
        if not (self.touched and self.path.is_file()):
            return
        with suppress(Invalid):
            if read_campaign(self.path) == self.saved:
                return
        stem = f"{safe_stem(self.path.stem)} (changed outside {now:%Y-%m-%d %H%M})"
        copy = free_path(self.path.parent, stem)
        write_atomically(copy, self.path.read_bytes())
        self._stamp = _stamp(self.path)
        self.set_aside.append(copy)

    def _is_behind_its_backup(self, data: bytes) -> bool:
        """After a failed save, a rolled-back sync, or play while the file's disk was away."""
        newest = next(iter(backups_in(self.backups)), None)
        if newest and newest.reason is not Reason.REPLACED and self._stamp:
            with suppress(OSError, Invalid):
                if newest.path.stat().st_mtime_ns > self._stamp[0]:
                    later = read_file(newest.path)
                    return later != data and codec.decode(later) != self.saved
        return False

    def _would_lose_a_character(self, campaign: Campaign) -> bool:
        """Whether a sheet is about to go that the newest backup does not hold as it is."""
        if campaign.characters is self.saved.characters:
            return False
        staying = {character.id for character in campaign.characters}
        return any(
            character.copy_of is None and character not in self._backed_up.characters
            for character in self.saved.characters
            if character.id not in staying
        )

    def _keep(self, pieces: list[bytes], campaign: Campaign, reason: Reason, now: datetime) -> None:
        # A backup that fails must not stop the save.
        try:
            take_backup(self.backups, pieces, reason, now)
        except OSError as error:
            self.backup_error = error
        else:
            self._backed_up, self._backed_up_at, self.backup_error = campaign, now, None
