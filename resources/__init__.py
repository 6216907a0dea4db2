"""Icons, the rule books' tables, the sample campaign, the rules reference and licence texts."""

from pathlib import Path


def path(name: str) -> Path:
    # Qt needs real files, and every kind of install has them.
    return Path(__file__).parent / name
