"""One writer to a campaign file. Another window asks for it by touching the lock."""

import os
from pathlib import Path

from PySide6.QtCore import QLockFile

from engine.core.errors import Invalid
from engine.storage.names import real, tag


class InUse(Invalid):
    def __init__(self) -> None:
        super().__init__(
            "It is open in another Oakheart window, and two windows would save over each other."
        )


def _lock_path(path: Path) -> Path:
    return path.parent / f"{tag(path)}.lock"


class Lock(QLockFile):
    """Held until `unlock`. In a folder that cannot be written there is nothing to guard."""

    def __init__(self, path: Path) -> None:
        self._path = _lock_path(path)
        super().__init__(str(self._path))
        self.setStaleLockTime(0)
        # The system refuses to remove a live process's lock. One that a sync tool copied here goes.
        held = self.tryLock(0) or (self.removeStaleLockFile() and self.tryLock(0))
        if not held and self.error() is QLockFile.LockError.LockFailedError:
            raise InUse
        self._touched = self._last_touched()

    def _last_touched(self) -> int | None:
        try:
            return self._path.stat().st_mtime_ns
        except OSError:
            return None

    def was_requested(self) -> bool:
        """Since this was last asked."""
        before, self._touched = self._touched, self._last_touched()
        return None not in (before, self._touched) and before != self._touched


def request(path: Path) -> bool:
    """Ask the window that has this campaign to come forward. False if none has it any more."""
    path = real(path)
    try:
        Lock(path).unlock()
    except InUse:
        try:
            os.utime(_lock_path(path))
        except OSError as error:
            raise Invalid("That window cannot be called from here. Switch to it.") from error
        return True
    return False
