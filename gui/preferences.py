"""What is remembered between starts and belongs to no campaign."""

import logging
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from engine.referee import DiceMode
from engine.storage.atomic import write_atomically
from gui.theme import Scheme

TEXT_PERCENTS = (80, 90, 100, 110, 125, 150, 175, 200)
_FILE = "preferences.json"


class Preferences(Struct):
    scheme: Scheme = Scheme.SYSTEM
    text_percent: Annotated[int, Meta(ge=80, le=200)] = 100
    dice_mode: DiceMode = DiceMode.MIXED
    tab: str = ""
    geometry: bytes = b""
    # Campaign files, the last one opened first.
    recent: tuple[str, ...] = ()


def load_preferences(data_dir: Path) -> Preferences:
    try:
        return msgspec.json.decode((data_dir / _FILE).read_bytes(), type=Preferences)
    except (OSError, ValueError, RecursionError):
        # Nothing here is worth stopping a start for.
        return Preferences()


def save_preferences(data_dir: Path, preferences: Preferences) -> None:
    try:
        write_atomically(data_dir / _FILE, msgspec.json.encode(preferences))
    except OSError:
        logging.getLogger(__name__).exception("The preferences could not be saved")
