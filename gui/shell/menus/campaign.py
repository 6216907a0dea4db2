"""The Campaign menu's commands for whole campaigns."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from engine.state.settings import RuleSets
from gui.files.campaigns import deleting, leaving, naming, opening, restore
from gui.files.campaigns.manager import CampaignManager
from gui.models.plain_text import without_mnemonic
from gui.shell.commands import Commands

_RECENT_SHOWN = 10


def install(commands: Commands, manager: CampaignManager) -> None:
    def add(
        text: str,
        act: Callable[[CampaignManager], object],
        shortcut: str = "",
        needs: RuleSets | None = None,
    ) -> None:
        commands.add("Campaign", text, partial(act, manager), shortcut, needs=needs)

    add("New campaign…", naming.new, "Ctrl+Shift+N")
    add("Open campaign…", opening.choose, "Ctrl+O")
    recent = commands.menus["Campaign"].addMenu("Open recent")
    recent.aboutToShow.connect(partial(_list_recent, manager, recent))
    add("Open a copy of the sample campaign", opening.sample)
    commands.separate("Campaign")
    commands.add("Campaign", "Save now", partial(_save, manager), "Ctrl+S")
    add("Save as…", leaving.save_as, "Ctrl+Shift+S", RuleSets.BOTH)
    add("Rename campaign…", naming.rename, needs=RuleSets.BOTH)
    add("Duplicate campaign…", naming.duplicate, needs=RuleSets.BOTH)
    add("Delete campaign…", deleting.delete, needs=RuleSets.BOTH)
    commands.separate("Campaign")
    add("Restore from a backup…", restore.restore, needs=RuleSets.BOTH)
    add("Deleted campaigns…", deleting.show_deleted)
    add("Show the data folder", opening.show_data_folder)
    commands.separate("Campaign")


def _save(manager: CampaignManager) -> None:
    if manager.autosave.flush():
        manager.session.told.emit("Saved. Oakheart also saves every change by itself.")


def _list_recent(manager: CampaignManager, menu: QMenu) -> None:
    from gui.files.campaigns.campaign_list import recent_campaigns

    menu.clear()
    others = [each for each in recent_campaigns(manager) if each.path != manager.path][
        :_RECENT_SHOWN
    ]
    names = [each.name for each in others]
    for each in others:
        name = " ".join(each.name[:60].split())
        text = name if names.count(each.name) == 1 else f"{name} – {each.path.name}"
        action = menu.addAction(without_mnemonic(text))
        action.triggered.connect(lambda *, path=each.path: opening.open_file(manager, path))
    if not others:
        menu.addAction("No other campaigns yet").setEnabled(False)
