"""The Campaign menu's commands for whole campaigns."""

from functools import partial

from PySide6.QtWidgets import QMenu

from engine.state.settings import RuleSets
from gui.files.campaigns import command
from gui.files.campaigns.manager import CampaignManager
from gui.widgets.labels import without_mnemonic

_RECENT_SHOWN = 10


def install(manager: CampaignManager) -> None:
    commands = manager.window.commands

    def add(text: str, name: str, shortcut: str = "", needs: RuleSets | None = None) -> None:
        commands.add("Campaign", text, partial(command, name, manager), shortcut, needs=needs)

    add("New campaign…", "new", "Ctrl+Shift+N")
    add("Open campaign…", "choose", "Ctrl+O")
    recent = commands.menus["Campaign"].addMenu("Open recent")
    recent.aboutToShow.connect(partial(_list_recent, manager, recent))
    add("Open a copy of the sample campaign", "sample")
    commands.separate("Campaign")
    commands.add("Campaign", "Save now", partial(_save, manager), "Ctrl+S")
    add("Save as…", "save_as", "Ctrl+Shift+S", RuleSets.BOTH)
    add("Rename campaign…", "rename", needs=RuleSets.BOTH)
    add("Duplicate campaign…", "duplicate", needs=RuleSets.BOTH)
    add("Delete campaign…", "delete", needs=RuleSets.BOTH)
    commands.separate("Campaign")
    add("Restore from a backup…", "restore", needs=RuleSets.BOTH)
    add("Deleted campaigns…", "show_deleted")
    add("Show the data folder", "show_data_folder")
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
        action.triggered.connect(lambda *, path=each.path: command("open_file", manager, path))
    if not others:
        menu.addAction("No other campaigns yet").setEnabled(False)
