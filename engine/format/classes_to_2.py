"""Format 1 had one class text and one level. Format 2 has a list of classes, and death."""

import re
from typing import Any

# The book's classes as format 1 knew them.
_CLASS = r"fighter|ranger|paladin|mage|illusionist|cleric|druid|thief|bard"
_SEVERAL = rf"(?i)(?:{_CLASS})(?:\W+(?:{_CLASS})){{1,2}}"


def upgrade_sheet(sheet: dict[str, Any]) -> None:
    text, level = sheet.pop("character_class", ""), sheet.pop("level", None)
    if text or level is not None:
        sheet["classes"] = [{"name": name, "level": level} for name in _class_names(text)]
    # Format 1 had no dying, so whoever is down stays as they are.
    if (sheet.get("hit_points") or {}).get("current", 1) <= 0:
        sheet["tended"] = True


def _class_names(text: str) -> list[str]:
    """Any text but a plain list of two or three classes stays whole, as it was typed."""
    parts = re.split(r"\W+" if re.fullmatch(_SEVERAL, text) else "/", text)
    names = [part.strip() for part in parts]
    distinct = len({name.casefold() for name in names}) == len(names)
    return names if 1 < len(names) <= 3 and all(names) and distinct else [text]
