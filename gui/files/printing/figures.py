"""Figures as several printouts write them."""

from engine.state.character import Pool

EMPTY_BOX, FILLED_BOX = "□", "■"
_MOST_BOXES = 80


def points(pool: Pool | None) -> str:
    return f"{pool.current} / {pool.maximum}" if pool else ""


def track(pool: Pool | None) -> str:
    """A box to cross off for each point, in fives. Those that are lost are filled."""
    if pool is None or pool.maximum > _MOST_BOXES:
        return ""
    marks = (FILLED_BOX * min(pool.lost, pool.maximum)).ljust(pool.maximum, EMPTY_BOX)
    return " ".join(marks[start : start + 5] for start in range(0, len(marks), 5))
