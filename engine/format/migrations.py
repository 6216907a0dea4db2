"""Older formats, brought up to the present one a step at a time, as plain JSON data.

The same steps serve campaigns, backups, character files and a roster's data column.
"""

from typing import Any

from engine.format.journal_to_2 import upgrade_journal
from engine.state.campaign import FORMAT_VERSION

Data = dict[str, Any]


def _from_1_to_2(file: Data) -> None:
    # First, since it reads the sheets and the fight as format 1 has them.
    upgrade_journal(file)


_STEPS = {1: _from_1_to_2}


def upgrade(file: Data) -> None:
    for version in range(file["format_version"], FORMAT_VERSION):
        _STEPS[version](file)
    file["format_version"] = FORMAT_VERSION
