"""File names that every system accepts, from any text."""

import re
from collections.abc import Callable
from itertools import chain, count
from pathlib import Path

# At four bytes a letter this stays under the 255 bytes of a file name.
_LONGEST = 45
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³])", re.IGNORECASE)


def safe_stem(text: str, otherwise: str = "Campaign") -> str:
    words = re.sub(r"[^\w'()&,+-]+", " ", text).strip()
    stem = words[:_LONGEST].strip() or otherwise
    return f"{stem}_" if _DEVICE.fullmatch(stem) else stem


def free_path(folder: Path, stem: str, taken: Callable[[Path], bool] = Path.exists) -> Path:
    stems = chain([stem], (f"{stem} {number}" for number in count(2)))
    return next(path for each in stems if not taken(path := folder / f"{each}.json"))
