"""The data folder: its campaigns, their backups, and those that were deleted."""

import os
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zlib import crc32

from engine.core.errors import Invalid
from engine.format import codec
from engine.state.campaign import Campaign
from engine.storage.atomic import write_atomically
from engine.storage.backups import Backup, Reason, back_up_bytes, backups_in
from engine.storage.names import free_path, real, safe_stem
from engine.storage.reading import campaign_name, lines_of, read_campaign, read_file
from engine.storage.recovery import recovered


class Library:
    def __init__(self, folder: Path) -> None:
        # Any of them may be a link, such as to a synced folder or to another disk.
        self.folder = real(folder)
        self.campaigns = real(folder / "campaigns")
        self.deleted = real(folder / "deleted")
        self.backups = real(folder / "backups")

    def add(self, campaign: Campaign) -> Path:
        path = self._free_path(self.campaigns, campaign.name)
        write_atomically(path, codec.pieces(campaign))
        return path

    def delete(self, path: Path) -> Path:
        """Move a campaign to the deleted folder, which nothing ever empties."""
        return self._move(path, self.deleted)

    def bring_back(self, path: Path) -> Path:
        return self._move(path, self.campaigns)

    def backups_of(self, path: Path) -> Path:
        """The folder for this file's backups. It stays the same if the data folder is moved."""
        inside = path.is_relative_to(self.folder)
        key = (path.relative_to(self.folder) if inside else path).as_posix()
        # Without combining marks, as the folders that already exist are named.
        stem = safe_stem(re.sub(r"[^\w'()&,+-]+", " ", path.stem))
        return self.backups / f"{stem}-{crc32(os.fsencode(key)):08x}"

    def history(self, path: Path) -> list[Backup]:
        """Newest first, on through the places that the file was moved, copied or saved from."""
        found = backups_in(self.backups_of(path))
        others = [each for each in self._every_history() if each != found]
        while found and (earlier := _leading_to(found[-1], others)):
            others = [each for each in others if earlier[0] not in each]
            found += earlier
        return found

    def back_up_file(self, path: Path, now: datetime) -> None:
        """Keep a file that is about to be replaced, if there is one."""
        if path.exists():
            data = read_file(path)
            back_up_bytes(self.backups_of(path), data, Reason.REPLACED, now)
            with suppress(Invalid):
                if (latest := recovered(path, data)) is not data:
                    back_up_bytes(self.backups_of(path), latest, Reason.REPLACED, now)

    def newest_good_backup(self, path: Path) -> tuple[Backup, Campaign] | None:
        """For a file that will not open. A moved or copied one is known by its campaign's name."""
        backups = self.history(real(path))
        if not backups and (name := campaign_name(path)):
            every = (backup for each in self._every_history() for backup in each)
            backups = [backup for backup in every if campaign_name(backup.path) == name]
            backups.sort(key=lambda backup: (backup.taken, backup.number), reverse=True)
        for backup in backups:
            with suppress(Invalid):
                return backup, read_campaign(backup.path)
        return None

    def _every_history(self) -> list[list[Backup]]:
        return [backups_in(folder) for folder in self.backups.glob("*")]

    def _free_path(self, folder: Path, name: str) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        return free_path(folder, safe_stem(name), lambda path: self.backups_of(path).exists())

    def _move(self, path: Path, folder: Path) -> Path:
        import shutil

        moved = self._free_path(folder, path.stem)
        try:
            shutil.move(path, moved)
        except OSError:
            # A move to another disk is a copy, which may be half done.
            if path.exists():
                moved.unlink(missing_ok=True)
            raise
        with suppress(OSError):
            self.backups_of(path).rename(self.backups_of(moved))
        return moved


def _leading_to(first: Backup, histories: list[list[Backup]]) -> list[Backup]:
    """The backups that came before one with the very same bytes."""
    for history in histories:
        for place, backup in enumerate(history[:-1]):
            # Oakheart 1.0 did not compress its backups.
            may_match = backup.size == first.size or backup.path.suffix != first.path.suffix
            if may_match and first.holds(lines_of(backup.path)):
                return history[place + 1 :]
    return []
