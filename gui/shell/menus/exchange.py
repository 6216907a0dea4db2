"""Importing and exporting."""

from functools import partial
from importlib import import_module

from engine.state.settings import RuleSets
from gui.files.exchange.drops import Drops
from gui.shell.main_window import MainWindow

_TABLES = {
    "roster": RuleSets.BOTH,
    "thief table": RuleSets.ADND,
    "crafting ledger": RuleSets.ADND,
}


def install(window: MainWindow) -> None:
    commands = window.commands

    def run(module: str, name: str, *arguments: object) -> None:
        getattr(import_module(f"gui.files.exchange.{module}"), name)(window, *arguments)

    importing, exporting = partial(partial, run, "importing"), partial(partial, run, "exporting")
    Drops(window, importing("import_files"))
    commands.add("Campaign", "Import a file…", importing("choose_file"), "Ctrl+I")
    commands.add("Campaign", "Import from the clipboard…", importing("paste"), "Ctrl+Shift+V")
    menu = commands.menus["Campaign"].addMenu("Export")
    commands.add(menu, "Export the selected character…", exporting("save_selected"))
    commands.add(menu, "Export the party…", exporting("save_party"))
    commands.add(menu, "Export the bestiary…", exporting("save_bestiary"))
    menu.addSeparator()
    for table, needs in _TABLES.items():
        commands.add(menu, f"Save the {table} as CSV…", exporting("save_table", table), needs=needs)
    menu.addSeparator()
    for table, needs in _TABLES.items():
        commands.add(menu, f"Copy the {table}", exporting("copy_table", table), needs=needs)
    menu.addSeparator()
    commands.add(menu, "Write a recap of the journal…", partial(run, "recap", "show_recap"))
    commands.separate("Campaign")
