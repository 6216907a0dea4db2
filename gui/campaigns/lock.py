"""One writer to a campaign file."""

from pathlib import Path

from PySide6.QtCore import QLockFile

from engine.errors import Invalid
from engine.storage.names import tag


class InUse(Invalid):
    def __init__(self) -> None:
        super().__init__(
            "It is open in another Oakheart window, and two windows would save over each other. "
            "Switch to that window, or close it first."
        )


def lock_campaign(path: Path) -> QLockFile:
    """Held until `unlock`. In a folder that cannot be written there is nothing to guard."""
    lock = QLockFile(str(path.parent / f"{tag(path)}.lock"))
    lock.setStaleLockTime(0)
    # The system refuses to remove a live process's lock. One that a sync tool copied here goes.
    if lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0)):
        return lock
    if lock.error() is QLockFile.LockError.LockFailedError:
        raise InUse
    return lock
