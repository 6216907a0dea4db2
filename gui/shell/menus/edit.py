"""The Edit menu."""

from functools import partial

from PySide6.QtGui import QAction, QKeySequence

from engine.state.character import KIND_NAMES, Kind
from gui.models.plain_text import without_mnemonic
from gui.shell.main_window import MainWindow
from gui.shell.menus import thief
from gui.shell.menus.reaching import character_tab


def install(window: MainWindow) -> None:
    commands, session = window.commands, window.session
    undo = commands.add("Edit", "Undo", session.undo, "Ctrl+Z")
    redo = commands.add("Edit", "Redo", session.redo)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    session.history.undoTextChanged.connect(partial(_name_step, undo, "Undo"))
    session.history.redoTextChanged.connect(partial(_name_step, redo, "Redo"))
    for action in (undo, redo):
        action.setAutoRepeat(True)
    commands.separate("Edit")
    for kind, shortcut in ((Kind.PLAYER, "Ctrl+N"), (Kind.NPC, ""), (Kind.CREATURE, "")):
        noun = KIND_NAMES[kind] if kind is Kind.NPC else KIND_NAMES[kind].lower()
        commands.add("Edit", f"New {noun}", partial(_new_character, window, kind), shortcut)
    thief.install(window)
    commands.separate("Edit")
    commands.add("Edit", "Find a character", partial(_find_character, window), "Ctrl+F")
    commands.separate("Edit")
    settings = commands.add("Edit", "Campaign settings…", partial(_settings, window), "Ctrl+,")
    settings.setMenuRole(QAction.MenuRole.PreferencesRole)


def _name_step(action: QAction, verb: str, step: str) -> None:
    action.setText(f"{verb}: {without_mnemonic(step)}" if step else verb)


def _new_character(window: MainWindow, kind: Kind) -> None:
    character_tab(window).add(kind)


def _find_character(window: MainWindow) -> None:
    search = character_tab(window).roster.search
    search.setFocus()
    search.selectAll()


def _settings(window: MainWindow) -> None:
    from gui.windows.settings import settings_dialog

    window.side_window("settings", lambda: settings_dialog(window, window.session))
