"""The log of unexpected errors, in the data folder."""

import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from engine.version import __version__

LOG_NAME = "oakheart.log"
_MAX_BYTES = 2**20


def log_error(data_dir: Path, error: BaseException) -> bool:
    """Whether it could be written. A full log becomes the one older log."""
    import traceback

    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} Oakheart {__version__} on {sys.platform}\n"
    report = heading + "".join(traceback.format_exception(error))
    # A windowed program has no stderr.
    if sys.stderr:
        with suppress(OSError):
            sys.stderr.write(report)
    log = data_dir / LOG_NAME
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > _MAX_BYTES:
            log.replace(log.with_suffix(".old.log"))
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(report + "\n")
    except OSError:
        return False
    return True
