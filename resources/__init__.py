"""Icons, the sample campaign, the rules reference and licence texts."""

from importlib.resources import files
from pathlib import Path


def path(name: str) -> Path:
    return Path(str(files(__name__) / name))
