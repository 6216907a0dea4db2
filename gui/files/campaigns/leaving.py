"""Leaving the open file: for another campaign, or for another file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.core.errors import Invalid
from engine.storage.backups import Reason
from engine.storage.names import safe_stem
from gui.files.campaigns.manager import NOT_SAVED, CampaignManager
from gui.files.campaigns.old_nights import move_old_nights
from gui.widgets.file_dialogs import ask_file
from gui.widgets.messages import Message, notice

Step = Callable[[], object]


def leave(manager: CampaignManager, then: Step) -> None:
    """Take a step that closes the campaign, asking first if it cannot be saved."""

    def go_on() -> None:
        try:
            then()
        except Invalid as error:
            notice(manager.window, "The campaign was not opened", str(error)).open()

    if manager.autosave.flush():
        go_on()
        return
    rescued = manager.autosave.back_up(Reason.UNSAVED)
    dialog = Message(
        manager.window,
        NOT_SAVED,
        f"The campaign's file cannot be written. {manager.autosave.problem}",
        "A backup in the data folder does hold them." if rescued else "No backup holds them.",
        aside=str(manager.path),
    )
    if manager.autosave.is_past_a_limit:
        dialog.add_button("Move old nights…", partial(move_old_nights, manager), "primary")
    else:
        dialog.add_button("Save as…", partial(save_as, manager, go_on), "primary")
    dialog.add_button("Close without saving", go_on, "grave")
    dialog.add_button("Cancel")
    dialog.open()


def save_as(manager: CampaignManager, then: Step = lambda: None) -> None:
    def save(path: Path) -> None:
        try:
            manager.save_as(path)
        except Invalid as error:
            heading = f"“{path.name}” could not be saved"
            dialog = Message(manager.window, heading, str(error), aside=str(path))
            dialog.add_button("Choose another place…", partial(save_as, manager, then), "primary")
            dialog.add_button("Cancel")
            dialog.open()
        else:
            manager.session.told.emit(f"Now saving to {path}")
            then()

    folder = manager.path.parent if manager.path and not manager.autosave.problem else Path.home()
    start = folder / f"{safe_stem(manager.session.campaign.name)}.json"
    ask_file(manager.window, "Save campaign as", start, save, saving=True)
