"""What the Campaign menu, the welcome page and the banners do."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from engine.errors import Invalid
from engine.phrases import counted, game_date
from engine.state.campaign import Campaign, new_campaign
from engine.state.record import MAX_NAME
from engine.state.settings import RuleSets, Settings
from engine.storage.backups import Reason
from engine.storage.names import safe_stem
from gui.campaigns.banner import Banner
from gui.campaigns.keeper import Keeper
from gui.campaigns.lock import InUse
from gui.campaigns.messages import ask_file, ask_name, dated, message, show_folder
from gui.campaigns.shelf import Shelf, deleted_campaigns, known_campaigns
from gui.campaigns.welcome import Welcome
from gui.dialogs.settings import RULE_SETS
from gui.menus.thief import new_thief
from gui.widgets.choices import Choice
from gui.widgets.containers import Card, Stack, labelled
from gui.widgets.dialog import Dialog
from gui.widgets.labels import note

Step = Callable[[], object]


def leave(keeper: Keeper, then: Step) -> None:
    """Take a step that closes the campaign, asking first if it cannot be saved."""
    if keeper.autosave.flush():
        _attempt(keeper, then)
        return
    rescued = keeper.autosave.back_up(Reason.UNSAVED)
    dialog = message(
        keeper.window,
        "Your latest changes are not saved",
        f"{keeper.path} cannot be written. {keeper.autosave.problem}",
        "A backup in the data folder does hold them." if rescued else "No backup holds them.",
    )
    dialog.add_button("Save as…", partial(save_as, keeper, then), primary=True).setFocus()
    dialog.add_button("Close without saving", partial(_attempt, keeper, then))
    dialog.add_button("Cancel")
    dialog.open()


def _attempt(keeper: Keeper, step: Step) -> None:
    try:
        step()
    except Invalid as error:
        dialog = message(keeper.window, "That did not work", str(error))
        dialog.add_button("Close", primary=True)
        dialog.open()


def welcome(keeper: Keeper) -> None:
    offers = {
        "Explore the sample campaign": partial(sample, keeper),
        "Start a new campaign": partial(new, keeper),
        "Build a thief": partial(new_thief, keeper.window),
        "Open a file…": partial(browse, keeper),
    }
    keeper.window.status.hide()
    keeper.window.show_welcome(Welcome(keeper, offers, partial(open_file, keeper)))


def sample(keeper: Keeper) -> None:
    leave(keeper, keeper.open_sample)


def new(keeper: Keeper) -> None:
    rule_sets = Choice(RuleSets.BOTH, RULE_SETS.items())

    def create(name: str) -> None:
        campaign = replace(new_campaign(name), settings=Settings(rule_sets.value))
        leave(keeper, partial(keeper.create, campaign))
        keeper.window.tabs.open("Character")

    more = (
        labelled("Rule sets", rule_sets),
        note("You can change the name and the rule sets later."),
    )
    ask_name(keeper.window, "New campaign", "New campaign", "Create", create, *more)


def rename(keeper: Keeper) -> None:
    def renamed(name: str) -> None:
        keeper.session.type_in("Rename the campaign", lambda c: replace(c, name=name), run=None)

    ask_name(keeper.window, "Rename campaign", keeper.session.campaign.name, "Rename", renamed)


def duplicate(keeper: Keeper) -> None:
    def create(name: str) -> None:
        leave(keeper, partial(keeper.create, replace(keeper.session.campaign, name=name)))

    name = _marked(keeper.session.campaign, "copy")
    advice = note("The copy opens, and this campaign stays as it is.")
    ask_name(keeper.window, "Duplicate campaign", name, "Duplicate", create, advice)


def _marked(campaign: Campaign, mark: str) -> str:
    return f"{campaign.name[: MAX_NAME - len(mark) - 3]} ({mark})"


def choose(keeper: Keeper) -> None:
    def open_current() -> None:
        if shelf.current:
            open_file(keeper, shelf.current.path)

    shelf = Shelf(keeper, "Campaigns", known_campaigns(keeper), lambda: opener.click())
    dialog = Dialog(keeper.window, "Open campaign", Card("", shelf, fill=shelf), width=72)
    opener = dialog.add_button("Open", open_current, primary=True)
    opener.setEnabled(shelf.current is not None)
    dialog.add_button("Another file…", partial(browse, keeper))
    dialog.add_button("Cancel")
    dialog.open()
    shelf.setFocus()


def browse(keeper: Keeper) -> None:
    start = keeper.path.parent if keeper.path else Path.home()
    ask_file(keeper.window, "Open campaign", start, partial(open_file, keeper), saving=False)


def open_file(keeper: Keeper, path: Path) -> None:
    def opening() -> None:
        try:
            keeper.open(path)
        except Invalid as error:
            explain_refusal(keeper, path, error)

    leave(keeper, opening)


def explain_refusal(keeper: Keeper, path: Path, error: Invalid) -> None:
    """Say why a file did not open, and offer its newest good backup."""
    found = None if isinstance(error, InUse) else keeper.library.newest_good_backup(path)
    paragraphs = [str(error), "Nothing has been changed."]
    if not found and _is_for_importing(path):
        paragraphs = [
            "It is a character file or a spreadsheet, not a campaign. Open or start a campaign, "
            "and then import it from the Campaign menu."
        ]
    if found:
        backup, campaign = found
        paragraphs.append(
            f"The newest good backup of “{campaign.name}” is from {dated(backup.taken)}: "
            f"{game_date(campaign.minute)}, {counted(len(campaign.characters), 'character')}. "
            "It opens as a new campaign."
        )
    title = f"“{path.name}” could not be opened"
    dialog = message(keeper.window, title, *paragraphs, aside=str(path))
    if found:
        recover = partial(_open_restored, keeper, campaign, backup.taken)
        dialog.add_button("Open the backup", recover, primary=True).setFocus()
    elif isinstance(error, InUse):
        dialog.add_button("Try again", partial(open_file, keeper, path))
    dialog.add_button("Close", primary=not found)
    dialog.open()


def _is_for_importing(path: Path) -> bool:
    from engine.exchange.files import read_any

    try:
        return not isinstance(read_any(path), Campaign)
    except Invalid:
        return False


def _open_restored(keeper: Keeper, campaign: Campaign, taken: datetime) -> None:
    restored = replace(campaign, name=_marked(campaign, f"restored from {dated(taken)}"))
    leave(keeper, partial(keeper.create, restored))


def restore(keeper: Keeper) -> None:
    from gui.campaigns.restore import restore_dialog

    if keeper.path:
        restore_dialog(keeper, keeper.path, partial(_open_restored, keeper)).open()


def save_as(keeper: Keeper, then: Step = lambda: None) -> None:
    def saving(path: Path) -> None:
        keeper.save_as(path)
        keeper.session.told.emit(f"Now saving to {path}")
        then()

    folder = keeper.path.parent if keeper.path and not keeper.autosave.problem else Path.home()
    start = folder / f"{safe_stem(keeper.session.campaign.name)}.json"
    ask_file(
        keeper.window,
        "Save campaign as",
        start,
        lambda path: _attempt(keeper, partial(saving, path)),
        saving=True,
    )


def delete(keeper: Keeper) -> None:
    name = f"“{keeper.session.campaign.name}”"
    way_back = "Campaign › Deleted campaigns brings it back at any time."

    def deleting() -> None:
        deleted = keeper.delete()
        welcome(keeper)
        offers = {"Bring it back": partial(_bring_back, keeper, deleted)}
        banner = Banner(f"{name} was deleted", way_back, offers, grave=False)
        keeper.window.banners.body.addWidget(banner)
        keeper.switched.connect(banner.deleteLater)

    text = f"It moves to the data folder's deleted campaigns, with its backups. {way_back}"
    dialog = message(keeper.window, f"Delete {name}?", text, aside=str(keeper.path))
    dialog.add_button("Delete", deleting)
    dialog.add_button("Cancel", primary=True).setFocus()
    dialog.open()


def show_deleted(keeper: Keeper) -> None:
    def bring_back() -> None:
        if shelf.current:
            _bring_back(keeper, shelf.current.path)

    shelf = Shelf(keeper, "Deleted campaigns", deleted_campaigns(keeper), lambda: back.click())
    advice = note("Oakheart never empties this list. To be rid of one for good, delete its file.")
    content = Stack(Card("", shelf, fill=shelf), advice)
    dialog = Dialog(keeper.window, "Deleted campaigns", content, width=72)
    back = dialog.add_button("Bring back", bring_back, primary=True)
    folder = dialog.add_button("Show the folder", partial(show_folder, keeper.library.deleted))
    for button in (back, folder):
        button.setEnabled(shelf.current is not None)
    dialog.add_button("Close")
    dialog.open()
    shelf.setFocus()


def _bring_back(keeper: Keeper, deleted: Path) -> None:
    leave(keeper, lambda: open_file(keeper, keeper.bring_back(deleted)))


def show_data_folder(keeper: Keeper) -> None:
    show_folder(keeper.library.folder)
