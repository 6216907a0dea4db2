"""Deleting a campaign, and bringing one back."""

from functools import partial
from pathlib import Path

from engine.core.phrases import quoted
from gui.files.campaigns.banner import Banner
from gui.files.campaigns.campaign_list import CampaignListDialog, deleted_campaigns
from gui.files.campaigns.leaving import leave
from gui.files.campaigns.manager import CampaignManager
from gui.files.campaigns.opening import open_file
from gui.widgets.file_dialogs import show_folder
from gui.widgets.labels import note
from gui.widgets.messages import Message

_WAY_BACK = "Campaign › Deleted campaigns brings it back at any time."


def delete(manager: CampaignManager) -> None:
    name = manager.session.campaign.name

    def deleting() -> None:
        deleted = manager.delete()
        offers = {"Bring it back": partial(_bring_back, manager, deleted)}
        banner = Banner(f"{quoted(name)} was deleted", _WAY_BACK, offers)
        manager.window.banners.body.addWidget(banner)
        manager.switched.connect(banner.deleteLater)

    text = "It moves to the data folder's deleted campaigns, with its backups."
    dialog = Message(manager.window, f"Delete “{name}”?", text, _WAY_BACK, aside=str(manager.path))
    dialog.add_button("Delete", deleting, "grave")
    dialog.add_button("Cancel", look="primary")
    dialog.open()


def show_deleted(manager: CampaignManager) -> None:
    deleted, title = deleted_campaigns(manager), "Deleted campaigns"
    advice = note("Oakheart never empties this list. To be rid of one for good, delete its file.")
    dialog = CampaignListDialog(manager, title, title, deleted, advice)
    dialog.add_choice("Bring back", partial(_bring_back, manager))
    folder = dialog.add_button("Show the folder", partial(show_folder, manager.library.deleted))
    folder.setEnabled(bool(deleted))
    dialog.add_button("Close")
    dialog.open()


def _bring_back(manager: CampaignManager, deleted: Path) -> None:
    leave(manager, lambda: open_file(manager, manager.bring_back(deleted)))
