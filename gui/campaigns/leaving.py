"""Leaving the open file: for another campaign, or for another file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.errors import Invalid
from engine.storage.backups import Reason
from engine.storage.names import safe_stem
from gui.campaigns.alerts import NOT_SAVED
from gui.campaigns.keeper import Keeper
from gui.dialogs.files import ask_file
from gui.dialogs.messages import Message, notice

Step = Callable[[], object]


def leave(keeper: Keeper, then: Step) -> None:
    """Take a step that closes the campaign, asking first if it cannot be saved."""

    def go_on() -> None:
        try:
            then()
        except Invalid as error:
            notice(keeper.window, "The campaign was not opened", str(error)).open()

    if keeper.autosave.flush():
        go_on()
        return
    rescued = keeper.autosave.back_up(Reason.UNSAVED)
    dialog = Message(
        keeper.window,
        NOT_SAVED,
        f"The campaign's file cannot be written. {keeper.autosave.problem}",
        "A backup in the data folder does hold them." if rescued else "No backup holds them.",
        aside=str(keeper.path),
    )
    dialog.add_button("Save as…", partial(save_as, keeper, go_on), "primary")
    dialog.add_button("Close without saving", go_on, "grave")
    dialog.add_button("Cancel")
    dialog.open()


def save_as(keeper: Keeper, then: Step = lambda: None) -> None:
    def save(path: Path) -> None:
        try:
            keeper.save_as(path)
        except Invalid as error:
            heading = f"“{path.name}” could not be saved"
            dialog = Message(keeper.window, heading, str(error), aside=str(path))
            dialog.add_button("Choose another place…", partial(save_as, keeper, then), "primary")
            dialog.add_button("Cancel")
            dialog.open()
        else:
            keeper.session.told.emit(f"Now saving to {path}")
            then()

    folder = keeper.path.parent if keeper.path and not keeper.autosave.problem else Path.home()
    start = folder / f"{safe_stem(keeper.session.campaign.name)}.json"
    ask_file(keeper.window, "Save campaign as", start, save, saving=True)
