"""Figures as several printouts write them."""

from engine.state.character import Pool


def points(pool: Pool | None) -> str:
    return f"{pool.current} / {pool.maximum}" if pool else ""
