"""Commands that lead somewhere: the menus, a character's sheet, a rule."""

import re
from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QAction, QKeySequence

from engine.party.health import describe_points, health
from engine.state.character import KIND_NAMES, Character
from engine.state.settings import Settings
from gui.shell.command_bar.context import Context
from gui.shell.command_bar.matching import Fit, find
from gui.shell.command_bar.offers import Offer, Preview
from gui.shell.command_bar.verbs import arrival
from gui.shell.main_window import MainWindow
from gui.shell.menus.help import show_rules
from gui.shell.menus.reaching import character_tab
from gui.windows.rules import sections


def keys_of(action: QAction) -> str:
    return " or ".join(
        keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in action.shortcuts()
    )


def command_name(action: QAction) -> str:
    """Without the step that Undo and Redo show, or `hurt brann` could find Undo."""
    return re.sub(r"^(Undo|Redo): .*", r"\1", action.iconText())


def commands(context: Context, text: str) -> Iterator[Offer]:
    usable = [(path, action) for path, action in context.window.commands if action.isEnabled()]
    found = dict(find(text, [command_name(action) for _, action in usable]))
    with_menus = find(text, [f"{path} {command_name(action)}" for path, action in usable])
    for position, fit in with_menus.items():
        found.setdefault(position, max(fit, Fit.INITIALS))
    for position, fit in found.items():
        yield command(*usable[position], fit)


def command(path: str, action: QAction, fit: Fit = Fit.EXACT) -> Offer:
    keys = keys_of(action)
    detail = f"From the menu {path}." + f" Next time: {keys}" * bool(keys)
    preview = partial(Preview, action.iconText(), detail)
    name, sure = command_name(action), fit is not Fit.LOOSE
    return Offer(action.iconText(), name, action.trigger, preview, keys or path, fit, sure)


def sheets(context: Context, text: str) -> Iterator[Offer]:
    settings = context.campaign.settings
    for who, fit in context.people.find(text):
        yield Offer(
            f"Go to {who.name}",
            f"{who.name} ",
            partial(_go_to, context.window, who),
            partial(_describe, who, settings),
            KIND_NAMES[who.kind],
            fit,
        )
        if who.is_template and settings.sting:
            yield arrival(context, who, 1, fit, sure=True)


def _go_to(window: MainWindow, who: Character) -> None:
    tab = character_tab(window)
    tab.roster.show_everyone()
    window.session.select(who.id)
    if not window.prompt_bar.prompt:
        tab.setFocus()


def _describe(who: Character, settings: Settings) -> Preview:
    state = ", ".join(filter(None, (health(who, settings), describe_points(who, settings))))
    return Preview(state, "Opens the sheet. Tab lists what they can roll.")


def rules(context: Context, text: str) -> Iterator[Offer]:
    offered = sections(context.campaign.settings.rule_sets)
    for position, fit in find(text, [f"Rule: {section.title}" for section in offered]).items():
        title = f"Rule: {offered[position].title}"
        run = partial(show_rules, context.window, offered[position].id)
        preview = partial(Preview, title, "Opens the rules reference there.")
        yield Offer(title, title, run, preview, "Help", fit)
