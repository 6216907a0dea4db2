"""What every installer says about Oakheart, and where the build puts its files."""

import platform
import sys
from pathlib import Path

from engine.version import __version__

NAME = "Oakheart"
VERSION = __version__
SUMMARY = "Character and encounter manager for Sting and AD&D 2e"
# macOS and AppStream want a reversed domain name. Oakheart has none, and nobody can own `local`.
APP_ID = "local.oakheart.Oakheart"
PROGRAM = "oakheart" if sys.platform == "linux" else NAME

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
WORK = ROOT / "build"
DIST = ROOT / "dist"
APPLICATION = DIST / (f"{NAME}.app" if sys.platform == "darwin" else PROGRAM)


def release_file(system: str, ending: str) -> Path:
    return DIST / f"oakheart-{VERSION}-{system}-{platform.machine().lower()}{ending}"
