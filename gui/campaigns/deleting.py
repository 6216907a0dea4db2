"""Deleting a campaign, and bringing one back."""

from functools import partial
from pathlib import Path

from engine.phrases import quoted
from gui.campaigns.banner import Banner
from gui.campaigns.keeper import Keeper
from gui.campaigns.leaving import leave
from gui.campaigns.opening import open_file
from gui.campaigns.shelf import ShelfDialog, deleted_campaigns
from gui.campaigns.welcome import welcome
from gui.dialogs.files import show_folder
from gui.dialogs.messages import Message
from gui.widgets.labels import note

_WAY_BACK = "Campaign › Deleted campaigns brings it back at any time."


def delete(keeper: Keeper) -> None:
    name = keeper.session.campaign.name

    def deleting() -> None:
        deleted = keeper.delete()
        welcome(keeper)
        offers = {"Bring it back": partial(_bring_back, keeper, deleted)}
        banner = Banner(f"{quoted(name)} was deleted", _WAY_BACK, offers)
        keeper.window.banners.body.addWidget(banner)
        keeper.switched.connect(banner.deleteLater)

    text = "It moves to the data folder's deleted campaigns, with its backups."
    dialog = Message(keeper.window, f"Delete “{name}”?", text, _WAY_BACK, aside=str(keeper.path))
    dialog.add_button("Delete", deleting, "grave")
    dialog.add_button("Cancel", look="primary")
    dialog.open()


def show_deleted(keeper: Keeper) -> None:
    deleted, title = deleted_campaigns(keeper), "Deleted campaigns"
    advice = note("Oakheart never empties this list. To be rid of one for good, delete its file.")
    dialog = ShelfDialog(keeper, title, title, deleted, advice)
    dialog.add_choice("Bring back", partial(_bring_back, keeper))
    folder = dialog.add_button("Show the folder", partial(show_folder, keeper.library.deleted))
    folder.setEnabled(bool(deleted))
    dialog.add_button("Close")
    dialog.open()


def _bring_back(keeper: Keeper, deleted: Path) -> None:
    leave(keeper, lambda: open_file(keeper, keeper.bring_back(deleted)))
