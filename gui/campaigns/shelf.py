"""A list of campaign files to pick from."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import partial
from operator import attrgetter
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from engine.storage.names import real
from engine.storage.reading import campaign_name
from gui.campaigns.dates import when
from gui.campaigns.keeper import Keeper
from gui.models.rows import Cell, Column
from gui.widgets.containers import Card, Stack
from gui.widgets.dialog import Dialog
from gui.widgets.fields import ENTER_KEYS
from gui.widgets.table import Table


class Shelved(Struct, frozen=True):
    path: Path
    name: str
    changed: datetime


def _shelved(paths: Iterable[Path]) -> list[Shelved]:
    found = []
    for path in paths:
        with suppress(OSError, ValueError, OverflowError):
            changed = datetime.fromtimestamp(path.stat().st_mtime)
            found.append(Shelved(path, campaign_name(path) or path.stem, changed))
    return found


def _in_folder(folder: Path) -> list[Shelved]:
    return sorted(
        _shelved(map(real, folder.glob("*.json"))), key=attrgetter("changed"), reverse=True
    )


def recent_campaigns(keeper: Keeper) -> list[Shelved]:
    return _shelved(map(Path, keeper.window.preferences.recent))


def known_campaigns(keeper: Keeper) -> list[Shelved]:
    """The recent ones, wherever they are, and then the rest of the data folder's."""
    every = recent_campaigns(keeper) + _in_folder(keeper.library.campaigns)
    return list({campaign.path: campaign for campaign in every}.values())


def deleted_campaigns(keeper: Keeper) -> list[Shelved]:
    return _in_folder(keeper.library.deleted)


class Shelf(Table[Shelved]):
    """Enter or a double click on a campaign emits `chosen`."""

    chosen = Signal()

    def __init__(self, keeper: Keeper, name: str, campaigns: list[Shelved]) -> None:
        library = keeper.library

        def cell(campaign: Shelved) -> Cell:
            path = campaign.path
            at_home = path.parent in (library.campaigns, library.deleted)
            return Cell(
                campaign.name,
                bold=True,
                aside="Open now" if path == keeper.path else when(campaign.changed),
                detail=path.name if at_home else str(path),
                tip=str(path),
            )

        super().__init__(
            name,
            [Column("Campaign", cell, 30, grow=1)],
            row_id=attrgetter("path"),
            empty=f"There are no {name.lower()}.",
            rows=(2, 6),
            lines=2,
            header=False,
        )
        self.show_rows(campaigns)
        if campaigns:
            others = (campaign for campaign in campaigns if campaign.path != keeper.path)
            self.select(next(others, campaigns[0]).path)

    def pass_current(self, use: Callable[[Path], object]) -> None:
        if self.current:
            use(self.current.path)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.chosen.emit()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.indexAt(event.position().toPoint()).isValid():
            self.chosen.emit()


class ShelfDialog(Dialog):
    def __init__(
        self, keeper: Keeper, title: str, name: str, campaigns: list[Shelved], *more: QWidget
    ) -> None:
        self._shelf = Shelf(keeper, name, campaigns)
        content = Stack(Card("", self._shelf, fill=self._shelf), *more)
        content.body.setStretch(0, 1)
        super().__init__(keeper.window, title, content, width=72)

    def add_choice(self, verb: str, use: Callable[[Path], object]) -> None:
        """The primary button, which acts on the current campaign."""
        button = self.add_button(verb, partial(self._shelf.pass_current, use), "primary")
        self._shelf.chosen.connect(button.click)
        # With nothing to choose, the keyboard starts on the next button.
        for widget in (button, self._shelf):
            widget.setEnabled(self._shelf.current is not None)
