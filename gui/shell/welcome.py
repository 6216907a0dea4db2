"""What the window shows while no campaign is open."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from gui.files.campaigns import naming, opening
from gui.files.campaigns.campaign_list import CampaignList, known_campaigns
from gui.files.campaigns.manager import CampaignManager
from gui.shell.main_window import MainWindow
from gui.shell.menus.thief import new_thief
from gui.theme import GAP, MARGIN
from gui.widgets.buttons import Button
from gui.widgets.containers import Card, Scroll, Stack
from gui.widgets.flow import Flow
from gui.widgets.icons import Icon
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
            Label("Welcome to Oakheart", "title", wrap=True),
            note(
                "Run a game night of Sting, or of AD&D with the Croi Duire house rules.\n"
                "Every change saves itself, and can be undone."
            ),
        ):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            page.body.addWidget(label)
        self._first = Button(
            "Explore the sample campaign", partial(opening.sample, manager), "primary"
        )
        ways = Flow(fill=True).push_right()
        for icon, text, button in (
            ("adventure", "A party in the middle of a night. Try anything.", self._first),
            (
                "new",
                "Type a few names, and you are ready to roll.",
                Button("Start a new campaign", partial(naming.new, manager)),
            ),
            (
                "thief",
                "For a player: spend the points and print the sheet.",
                Button("Build a thief", partial(new_thief.run, window)),
            ),
            (
                "open",
                "A campaign from a shared folder or another computer.",
                Button("Open a file…", partial(opening.browse, manager)),
            ),
        ):
            ways.add(_way_in(icon, text, button), width=35)
        page.body.addSpacing(MARGIN)
        page.body.addWidget(ways.push_right())
        if campaigns := known_campaigns(manager):
            campaign_list = CampaignList(manager, "Campaigns", campaigns)
            open_current = partial(campaign_list.pass_current, partial(opening.open_file, manager))
            campaign_list.chosen.connect(open_current)
            card = Card("Your campaigns", campaign_list)
            card.header.addWidget(Button("Open", open_current, "quiet"))
            page.body.addSpacing(GAP)
            page.body.addWidget(Flow().push_right().add(card, width=72).push_right())
        page.body.addStretch(3)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._first.setFocus()


def _way_in(icon: str, text: str, button: Button) -> Card:
    words = note(text)
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return Card("", Icon(icon, 2), words, button, fill=words)
