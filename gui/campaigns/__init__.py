"""Campaigns as files: opening, keeping and recovering them."""

from importlib import import_module


def command(name: str, *arguments: object) -> None:
    """Run a function of `commands`, whose dialogs would slow the start if they loaded with it."""
    getattr(import_module(f"{__name__}.commands"), name)(*arguments)
