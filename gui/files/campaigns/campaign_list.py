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
from gui.files.campaigns.dates import when
from gui.files.campaigns.manager import CampaignManager
from gui.models.rows import Cell, Column
from gui.widgets.containers import Card, Stack
from gui.widgets.dialog import Dialog
from gui.widgets.fields import ENTER_KEYS
from gui.widgets.table import Table


class ListedCampaign(Struct, frozen=True):
    path: Path
    name: str
    changed: datetime


def _listed(paths: Iterable[Path]) -> list[ListedCampaign]:
    found = []
    for path in paths:
        with suppress(OSError, ValueError, OverflowError):
            changed = datetime.fromtimestamp(path.stat().st_mtime)
            found.append(ListedCampaign(path, campaign_name(path) or path.stem, changed))
    return found


def _in_folder(folder: Path) -> list[ListedCampaign]:
    return sorted(
        _listed(map(real, folder.glob("*.json"))), key=attrgetter("changed"), reverse=True
    )


def recent_campaigns(manager: CampaignManager) -> list[ListedCampaign]:
    return _listed(map(Path, manager.window.preferences.recent))


def known_campaigns(manager: CampaignManager) -> list[ListedCampaign]:
    """The recent ones, wherever they are, and then the rest of the data folder's."""
    every = recent_campaigns(manager) + _in_folder(manager.library.campaigns)
    return list({campaign.path: campaign for campaign in every}.values())


def deleted_campaigns(manager: CampaignManager) -> list[ListedCampaign]:
    return _in_folder(manager.library.deleted)


class CampaignList(Table[ListedCampaign]):
    """Enter or a double click on a campaign emits `chosen`."""

    chosen = Signal()

    def __init__(
        self, manager: CampaignManager, name: str, campaigns: list[ListedCampaign]
    ) -> None:
        library = manager.library

        def cell(campaign: ListedCampaign) -> Cell:
            path = campaign.path
            at_home = path.parent in (library.campaigns, library.deleted)
            return Cell(
                campaign.name,
                bold=True,
                aside="Open now" if path == manager.path else when(campaign.changed),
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
            others = (campaign for campaign in campaigns if campaign.path != manager.path)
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


class CampaignListDialog(Dialog):
    def __init__(
        self,
        manager: CampaignManager,
        title: str,
        name: str,
        campaigns: list[ListedCampaign],
        *more: QWidget,
    ) -> None:
        self._campaign_list = CampaignList(manager, name, campaigns)
        content = Stack(Card("", self._campaign_list, fill=self._campaign_list), *more)
        content.body.setStretch(0, 1)
        super().__init__(manager.window, title, content, width=72)

    def add_choice(self, verb: str, use: Callable[[Path], object]) -> None:
        """The primary button, which acts on the current campaign."""
        button = self.add_button(verb, partial(self._campaign_list.pass_current, use), "primary")
        self._campaign_list.chosen.connect(button.click)
        # With nothing to choose, the keyboard starts on the next button.
        for widget in (button, self._campaign_list):
            widget.setEnabled(self._campaign_list.current is not None)
