"""Keeps a table whose rows have characters' ids in step with the selected character."""

from typing import Any

from gui.session import Session
from gui.widgets.table import Table


def lead_selection(table: Table[Any], session: Session) -> None:
    """From now on, picking a row selects its character."""
    table.picked.connect(lambda: session.select(str(table.source.ids[table.currentIndex().row()])))


def follow_selection(table: Table[Any], session: Session) -> None:
    """Go to the selected character's row. If there is none, some row is still current."""
    ids = table.source.ids
    if session.selected and session.selected.id in ids:
        table.select(session.selected.id)
    elif ids and table.current is None:
        table.select(ids[0])
