"""Keys as each system writes them, and what a key press means on each keyboard."""

import sys
from collections.abc import Iterable
from enum import Enum

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence

_CONTROL, _ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier
# These minimise a window and show the desktop.
_KEPT_BY_MACOS = ("Ctrl+M", "F11")
# The letter of a US keyboard at each place, by a PC's scan code and by a Mac's key code.
_PC_PLACES = "                QWERTYUIOP    ASDFGHJKL     ZXCVBNM"
_MAC_PLACES = "ASDFHGZXCV BQWERYT             OU IP LJ K    NM"
_LINUX_SCAN_CODE_OFFSET = 8
_LAST_LATIN_LETTER = "\u02ff"


class Hotkey(Enum):
    """The keys of a command that a hint names: `f"{Hotkey.UNDO} brings it back."`

    The command's declaration takes its keys from here too. A second key is for a laptop, where the
    first needs fn or belongs to macOS.
    """

    UNDO = ("Ctrl+Z",)
    REDO = ("Ctrl+Shift+Z", "Ctrl+Y")
    COMMAND_BAR = ("Ctrl+K",)
    JOURNAL = ("Ctrl+J",)
    NEW_CHARACTER = ("Ctrl+N",)
    LEVEL_UP = ("Ctrl+U",)
    HURT = ("Ctrl+D",)
    HEAL = ("Ctrl+E",)
    CLIMB = ("Ctrl+L",)
    PLAY_ROUND = ("F5", "Ctrl+Shift+F")
    ROLL_ROUND = ("F6", "Ctrl+Shift+R")
    END_FIGHT = ("Shift+F5", "Ctrl+Shift+E")
    RETRY = ("F7", "Ctrl+Shift+T")
    WORK = ("F9", "Ctrl+Shift+W")
    PLAYERS_SCREEN = ("F11", "Ctrl+Shift+P")
    REMOVE_ROW = ("Del", "Ctrl+Backspace")

    def __str__(self) -> str:
        return native(sequences(self.value)[0])

    def is_pressed(self, event: QKeyEvent) -> bool:
        held = event.modifiers() & (_CONTROL | _ALT | Qt.KeyboardModifier.ShiftModifier)
        return QKeySequence(event.key() | held.value) in sequences(self.value)


def on_a_mac() -> bool:
    return QGuiApplication.platformName() == "cocoa"


def native(keys: str | QKeySequence) -> str:
    """Such as Ctrl+K, which a Mac writes as ⌘K."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def control_key() -> str:
    """The name of the key that Qt calls Ctrl."""
    return native("Ctrl+A").removesuffix("A").removesuffix("+")


def sequences(keys: Iterable[str]) -> list[QKeySequence]:
    """Menus and hints show the first, so a Mac gets one that needs no fn there."""
    if on_a_mac():
        keys = sorted((key for key in keys if key not in _KEPT_BY_MACOS), key=needs_fn)
    return [QKeySequence(key) for key in keys]


def needs_fn(keys: str) -> bool:
    key = QKeySequence(keys)[0].key()  # type: ignore[index]
    others = (Qt.Key.Key_Delete, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
    return key in others or bool(Qt.Key.Key_F1 <= key <= Qt.Key.Key_F35)


def typed_text(event: QKeyEvent) -> str:
    """Empty for a shortcut. Windows reports AltGr as Ctrl with Alt, and a Mac types with Alt."""
    control, alt = bool(event.modifiers() & _CONTROL), bool(event.modifiers() & _ALT)
    types = not control if on_a_mac() else control == alt
    return event.text() if types and event.text().isprintable() else ""


def command_letter(event: QKeyEvent) -> str:
    """In capitals. On a layout with no Latin letters, the key's place says which it is."""
    text = typed_text(event)
    if event.modifiers() & _ALT or event.modifiers() & Qt.KeyboardModifier.GroupSwitchModifier:
        return ""
    if text <= _LAST_LATIN_LETTER:
        return text.upper()
    if Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z:
        return chr(event.key())
    if not event.key():
        return ""  # An input method composed it.
    if on_a_mac():
        return _MAC_PLACES[event.nativeVirtualKey() :][:1].strip()
    code = event.nativeScanCode() - _LINUX_SCAN_CODE_OFFSET * (sys.platform == "linux")
    return _PC_PLACES[max(code, 0) :][:1].strip()


def removes_row(event: QKeyEvent, *, on_editable_cell: bool = False) -> bool:
    """The key that a MacBook calls delete is Backspace, which erases where there is text."""
    macbook_delete = on_a_mac() and event.key() == Qt.Key.Key_Backspace and not on_editable_cell
    return macbook_delete or Hotkey.REMOVE_ROW.is_pressed(event)
