"""What the window shows while no campaign is open."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

import resources
from gui.campaigns.banner import Offers
from gui.campaigns.keeper import Keeper
from gui.campaigns.shelf import Shelf, known_campaigns
from gui.theme import GAP, MARGIN, letters
from gui.widgets.buttons import Button
from gui.widgets.containers import Card, Scroll, Stack
from gui.widgets.flow import Flow
from gui.widgets.labels import Label, note

_ICON_LETTERS = 12


class Welcome(Scroll):
    """The first of the offers stands out, and has the keyboard."""

    def __init__(self, keeper: Keeper, offers: Offers, open_file: Callable[[Path], object]) -> None:
        page = Stack(gap=GAP)
        super().__init__(page)
        self._open_file = open_file
        page.body.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        page.body.addStretch(2)
        icon = QLabel()
        size = letters(self, _ICON_LETTERS)
        icon.setPixmap(QIcon(str(resources.path("icons/oakheart.svg"))).pixmap(size, size))
        for label in (
            icon,
            Label("Welcome to Oakheart", "answer", wrap=True),
            note(
                "Characters, fights, checks, climbs and crafts for Sting and the Croi Duire house "
                "rules.\nEvery change saves itself, and can be undone."
            ),
        ):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            page.body.addWidget(label)
        buttons = [
            Button(text, act, "" if position else "primary")
            for position, (text, act) in enumerate(offers.items())
        ]
        self._first = buttons[0]
        page.body.addSpacing(GAP)
        page.body.addWidget(_centred(*buttons))
        if campaigns := known_campaigns(keeper):
            self._shelf = Shelf(keeper, "Campaigns", campaigns, self._open)
            card = Card("Your campaigns", self._shelf)
            card.header.addWidget(Button("Open", self._open, "quiet"))
            page.body.addSpacing(GAP)
            page.body.addWidget(_centred(card, width=72))
        page.body.addStretch(3)

    def _open(self) -> None:
        if self._shelf.current:
            self._open_file(self._shelf.current.path)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._first.setFocus()


def _centred(*widgets: QWidget, width: float = 0) -> Flow:
    row = Flow().push_right()
    for widget in widgets:
        row.add(widget, width=width)
    return row.push_right()
