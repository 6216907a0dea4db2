"""What tests must do differently on Linux, Windows and macOS."""

import tempfile
from contextlib import suppress
from pathlib import Path

import pytest


def _can_link():
    with tempfile.TemporaryDirectory() as folder, suppress(OSError):
        Path(folder, "link").symlink_to(folder)
        return Path(folder, "link").is_symlink()
    return False


needs_links = pytest.mark.skipif(
    not _can_link(), reason="Wine makes no symbolic links, and Windows only with a privilege"
)
# For behaviour that the other systems do not have. conftest.py leaves such a test out there.
on_linux = pytest.mark.only_on("linux")
on_unix = pytest.mark.only_on("linux", "darwin")
on_windows = pytest.mark.only_on("win32")
