"""Campaigns as files: opening, keeping and recovering them."""

from importlib import import_module

_COMMANDS = {
    "welcome": ("welcome",),
    "naming": ("new", "rename", "duplicate"),
    "opening": ("sample", "choose", "browse", "open_file", "explain_refusal", "show_data_folder"),
    "leaving": ("leave", "save_as"),
    "restore": ("restore",),
    "deleting": ("delete", "show_deleted"),
}


def command(name: str, *arguments: object) -> None:
    """Run one of those functions, whose dialogs would slow the start if they loaded with it."""
    [module] = (module for module, names in _COMMANDS.items() if name in names)
    getattr(import_module(f"{__name__}.{module}"), name)(*arguments)
