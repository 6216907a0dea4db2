"""Opening a campaign, and the ways on from a file that will not open."""

from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from engine.errors import Invalid
from engine.phrases import counted, game_date
from engine.state.campaign import Campaign
from engine.storage.reading import campaign_name
from gui.campaigns.dates import dated
from gui.campaigns.keeper import Keeper
from gui.campaigns.leaving import leave
from gui.campaigns.lock import InUse, knock
from gui.campaigns.naming import marked_name
from gui.campaigns.shelf import ShelfDialog, known_campaigns
from gui.dialogs.files import ask_file, show_folder
from gui.dialogs.messages import Message, notice


def sample(keeper: Keeper) -> None:
    leave(keeper, keeper.open_sample)


def choose(keeper: Keeper) -> None:
    dialog = ShelfDialog(keeper, "Open campaign", "Campaigns", known_campaigns(keeper))
    dialog.add_choice("Open", partial(open_file, keeper))
    dialog.add_button("Another file…", partial(browse, keeper))
    dialog.add_button("Cancel")
    dialog.open()


def browse(keeper: Keeper) -> None:
    start = keeper.path.parent if keeper.path else Path.home()
    ask_file(keeper.window, "Open campaign", start, partial(open_file, keeper), saving=False)


def show_data_folder(keeper: Keeper) -> None:
    show_folder(keeper.library.folder)


def open_file(keeper: Keeper, path: Path) -> None:
    def opening() -> None:
        try:
            keeper.open(path)
        except Invalid as error:
            explain_refusal(keeper, path, error)

    leave(keeper, opening)


def open_restored(keeper: Keeper, campaign: Campaign, taken: datetime) -> None:
    restored = replace(campaign, name=marked_name(campaign, f"restored from {dated(taken)}"))
    leave(keeper, partial(keeper.create, restored))


def explain_refusal(keeper: Keeper, path: Path, error: Invalid) -> None:
    """Say why a file did not open, and offer its newest good backup."""
    if isinstance(error, InUse):
        _offer_other_window(keeper, path, error)
        return
    heading, cause = f"“{path.name}” could not be opened", f"{error} Nothing has been changed."
    if found := keeper.library.newest_good_backup(path):
        backup, campaign = found
        offer = (
            f"The newest good backup of “{campaign.name}” is from {dated(backup.taken)}: "
            f"{game_date(campaign.minute)}, {counted(len(campaign.characters), 'character')}. "
            "It opens as a new campaign."
        )
        dialog = Message(keeper.window, heading, cause, offer, aside=str(path))
        recover = partial(open_restored, keeper, campaign, backup.taken)
        dialog.add_button("Open the backup", recover, "primary")
        dialog.add_button("Close")
        dialog.open()
        return
    if _is_for_importing(path):
        cause = (
            "It is a character file or a spreadsheet, not a campaign. Open or start a campaign, "
            "and then import it from the Campaign menu."
        )
    notice(keeper.window, heading, cause, aside=str(path)).open()


def _offer_other_window(keeper: Keeper, path: Path, error: InUse) -> None:
    def switch() -> None:
        if not knock(path):
            open_file(keeper, path)
        elif keeper.path is None:
            # This window was started for that campaign, and has nothing else to show.
            QTimer.singleShot(0, keeper.window, keeper.window.close)

    heading = f"“{campaign_name(path) or path.stem}” is already open"
    dialog = Message(keeper.window, heading, str(error), aside=str(path))
    dialog.add_button("Go to that window", switch, "primary")
    dialog.add_button("Open another campaign…", partial(choose, keeper))
    dialog.add_button("Close")
    dialog.open()


def _is_for_importing(path: Path) -> bool:
    from engine.exchange.files import read_any

    try:
        return not isinstance(read_any(path), Campaign)
    except Invalid:
        return False
