"""Reading files, with the limits and the messages that every reader shares."""

import errno
import os
import re
import stat
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path

import msgspec

from engine.core.errors import Invalid
from engine.format import codec, limits
from engine.state.campaign import Campaign

# Past this size a campaign has a recovery file, and its backups are compressed.
LARGE_BYTES = 2**19
UNREADABLE = (OSError, EOFError, zlib.error)

_CAUSES = {
    errno.ENOENT: "The file or its folder is not there.",
    errno.ENOSPC: "The disk is full.",
    errno.EROFS: "The disk is read-only.",
    errno.EACCES: "The file or its folder is read-only, or belongs to someone else.",
}
_HELD_OPEN = (
    "Another program, such as Excel, seems to have the file open. Close it there. "
    "If none has, the file belongs to someone else."
)
_NAME = re.compile(rb'"name"\s*:\s*("(?:[^"\\]|\\.)+")')
_HEAD_BYTES = 4096


def cause_of(error: OSError | Invalid) -> str:
    """A sentence for the user."""
    if isinstance(error, Invalid):
        return str(error)
    if _may_be_held_open(error):
        return _HELD_OPEN
    return _CAUSES.get(error.errno or 0, f"{error.strerror or error}.")


def _may_be_held_open(error: OSError) -> bool:
    """Windows denies access to an open file in the same words as to a protected one."""
    if os.name != "nt" or not isinstance(error, PermissionError):
        return False
    path = Path(error.filename2 or error.filename or "")
    return os.access(path, os.W_OK) and path.is_file()


def is_compressed(path: Path) -> bool:
    return path.name.endswith(".json.gz")


def open_file(path: Path) -> BufferedIOBase:
    """Reading it raises one of UNREADABLE."""
    if not is_compressed(path):
        return path.open("rb")
    import gzip

    return gzip.open(path)


def lines_of(path: Path) -> Iterator[bytes]:
    with open_file(path) as file:
        yield from file


def read_file(path: Path) -> bytes:
    """Raises Invalid, without reading it, if it is no file or is past the size limit."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Invalid("It is a folder or a device, not a file.")
        limits.Extent(status.st_size).checked()
        with open_file(path) as file:
            data = file.read(limits.MAX_BYTES + 1 if is_compressed(path) else -1)
    except PermissionError as error:
        denied = "You do not have permission to read it."
        raise Invalid(_HELD_OPEN if _may_be_held_open(error) else denied) from error
    except UNREADABLE as error:
        failed = isinstance(error, OSError) and error.errno and cause_of(error)
        raise Invalid(failed or "It is a compressed file that is damaged or cut short.") from error
    limits.Extent(len(data)).checked()
    return data


def read_campaign(path: Path) -> Campaign:
    """Raises Invalid with the cause and the place. The caller names the file."""
    return codec.decode(read_file(path))


def campaign_name(path: Path) -> str | None:
    """The name at the head of a campaign file, which even a damaged one usually still has."""
    try:
        if not path.is_file():
            return None
        with open_file(path) as file:
            found = _NAME.search(file.read(_HEAD_BYTES))
        return msgspec.json.decode(found[1], type=str) if found else None
    except (*UNREADABLE, ValueError):
        return None
