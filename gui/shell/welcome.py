"""What the window shows while no campaign is open."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gui.files.campaigns import naming, opening
from gui.files.campaigns.campaign_list import CampaignList, known_campaigns
from gui.files.campaigns.manager import CampaignManager
from gui.shell.main_window import MainWindow
from gui.shell.menus.thief import new_thief
from gui.theme import GAP, MARGIN
from gui.widgets.buttons import Button
from gui.widgets.containers import Card, Scroll, Stack
from gui.widgets.flow import Flow
from gui.widgets.labels import Label, note
from gui.widgets.logo import logo

_LOGO_SIZE = 88


class Welcome(Scroll):
    def __init__(self, window: MainWindow, manager: CampaignManager) -> None:
        page = Stack(gap=GAP)
        super().__init__(page)
        page.body.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        page.body.addStretch(2)
        for label in (
            logo(_LOGO_SIZE),
            Label("Welcome to Oakheart", "answer", wrap=True),
            note(
                "Characters, fights, checks, climbs and crafts for Sting and the Croi Duire house "
                "rules.\nEvery change saves itself, and can be undone."
            ),
        ):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            page.body.addWidget(label)
        buttons = [
            Button("Explore the sample campaign", partial(opening.sample, manager), "primary"),
            Button("Start a new campaign", partial(naming.new, manager)),
            Button("Build a thief", partial(new_thief.run, window)),
            Button("Open a file…", partial(opening.browse, manager)),
        ]
        self._first = buttons[0]
        page.body.addSpacing(GAP)
        page.body.addWidget(_centred(*buttons))
        if campaigns := known_campaigns(manager):
            campaign_list = CampaignList(manager, "Campaigns", campaigns)
            open_current = partial(campaign_list.pass_current, partial(opening.open_file, manager))
            campaign_list.chosen.connect(open_current)
            card = Card("Your campaigns", campaign_list)
            card.header.addWidget(Button("Open", open_current, "quiet"))
            page.body.addSpacing(GAP)
            page.body.addWidget(_centred(card, width=72))
        page.body.addStretch(3)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._first.setFocus()


def _centred(*widgets: QWidget, width: float = 0) -> Flow:
    row = Flow().push_right()
    for widget in widgets:
        row.add(widget, width=width)
    return row.push_right()
