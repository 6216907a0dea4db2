"""Keys on laptops, on a Mac and on other layouts."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from engine.state.campaign import new_campaign
from gui.models import keys
from gui.models.keys import Hotkey, command_letter, needs_fn, typed_text
from gui.models.rows import Column
from gui.widgets.fields import text_field
from gui.widgets.table import Table
from tests.engine.evening import evening
from tests.gui.driver import Driver, settle

ROOT = Path(__file__).parents[3]
HELD = Qt.KeyboardModifier
ALT_GR = HELD.ControlModifier | HELD.AltModifier
_RAW_KEY = re.compile(r"\bCtrl\b|\b(Shift|Alt)\+|\bF([1-9]|1[0-2])\b")


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(keys, "on_a_mac", lambda: True)


def raw_keys(source):
    """The strings that name a key, other than docstrings and what is handed to Qt as a key."""
    tree = ast.parse(source)
    allowed = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    in_sentences = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr) and any(
            isinstance(part, ast.Constant) and " " in part.value for part in node.values
        ):
            in_sentences |= set(node.values)
        elif isinstance(node, ast.Dict):
            in_sentences |= set(node.keys)
        elif isinstance(node, ast.keyword):
            in_sentences.add(node.value)
    return [
        node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in allowed
        if _RAW_KEY.search(node.value) and (" " in node.value or node in in_sentences)
    ]


def test_no_text_spells_out_a_key():
    """Write f"{Hotkey.UNDO} brings it back", or native("Shift+Enter")."""
    assert len(raw_keys('a = "Key: Ctrl+Z.", f"{b}  F5", {"Ctrl+A": 1}, native("Ctrl+B")')) == 3
    files = [*(ROOT / "gui").rglob("*.py"), *(ROOT / "engine").rglob("*.py")]
    found = {path.name: raw for path in files if (raw := raw_keys(path.read_text("utf-8")))}
    assert found == {}
    texts = [path for path in (ROOT / "resources").rglob("*") if path.suffix in (".md", ".json")]
    assert [path.name for path in texts if "Ctrl+" in path.read_text("utf-8")] == []


def test_every_command_with_a_key_has_one_that_needs_no_fn_on_a_mac_too(launch, mac):
    actions = [action for _, action in launch(evening()).window.commands if action.keys]
    assert len(actions) > 30
    assert [each.name for each in actions if needs_fn(each.shortcut().toString())] == []
    taken = {key.toString() for action in actions for key in action.shortcuts()}
    assert not taken & {"Ctrl+M", "Ctrl+H", "F11"}
    assert str(Hotkey.PLAY_ROUND) == keys.native("Ctrl+Shift+F")


def test_a_hint_names_only_keys_that_a_command_has(launch):
    commands = [action.sequences for _, action in launch(evening()).window.commands]
    unused = [hotkey for hotkey in Hotkey if keys.sequences(hotkey.value) not in commands]
    assert unused == [Hotkey.REMOVE_ROW]


def test_the_laptop_keys_work_from_a_text_field(launch):
    gm = launch(evening())
    gm.press("Ctrl+Shift+J")
    assert gm.window.sidebar.note.hasFocus()
    gm.press("Ctrl+Shift+P")
    assert gm.front.windowTitle() == "Players' screen"
    gm.press("Ctrl+Shift+P")
    assert gm.front.isFullScreen()


def test_released_keys_are_still_listed_and_come_back(launch):
    gm = launch(new_campaign("Keys"))
    gm.window.commands.release_keys(True)
    gm.press("Ctrl+N")
    assert not gm.campaign.characters
    live = {action.name for _, action in gm.window.commands if action.shortcuts()}
    assert {"Quit", "Command bar"} <= live
    assert str(Hotkey.UNDO) in [action.keys for _, action in gm.window.commands]
    gm.window.commands.release_keys(False)
    gm.press("Ctrl+N")
    assert len(gm.campaign.characters) == 1


def pressed(key, text, held=HELD.NoModifier, *, scan_code=0, virtual_key=0):
    return QKeyEvent(QEvent.Type.KeyPress, key, held, scan_code, virtual_key, 0, text)


@pytest.fixture
def table(qtbot):
    """Its cursor is on a cell that cannot be edited, beside one of text."""
    done = []
    name = Column("Name", str, editor=lambda _: text_field().when_edited(done.append))
    table = Table("Things", [Column("Kind", str), name], row_id=str)
    table.keys = {key: lambda key=key: done.append(key) for key in ("T", "Delete")}
    table.done, table.driver = done, Driver(table)
    qtbot.addWidget(table)
    table.show_rows(["one"])
    table.show()
    table.activateWindow()
    table.setCurrentIndex(table.source.index(0, 0))
    table.setFocus()
    settle()
    return table


@pytest.mark.parametrize(("letter", "scan_code"), [("Q", 16), ("T", 20), ("L", 38), ("M", 50)])
def test_a_cyrillic_key_is_the_letter_at_its_place(qapp, letter, scan_code):
    scan_code += 8 * (sys.platform == "linux")
    assert command_letter(pressed(0x415, "е", scan_code=scan_code)) == letter


@pytest.mark.parametrize(
    ("letter", "code"), [("A", 0), ("B", 11), ("T", 17), ("O", 31), ("P", 35), ("K", 40), ("M", 46)]
)
def test_a_cyrillic_key_on_a_mac(mac, letter, code):
    assert command_letter(pressed(0x415, "е", virtual_key=code)) == letter
    assert command_letter(pressed(0, "е")) == ""


def test_a_tables_letter_works_on_a_cyrillic_layout_and_not_with_alt(table):
    QApplication.sendEvent(table, pressed(0x415, "е", scan_code=20 + 8 * (sys.platform == "linux")))
    table.driver.press("Alt+T")
    assert table.done == ["T"]


def test_a_letter_typed_with_alt_gr_is_text(table):
    event = pressed(Qt.Key.Key_T, "þ", ALT_GR)
    assert (typed_text(event), command_letter(event)) == ("þ", "")
    table.driver.press("Right")
    QApplication.sendEvent(table, event)
    assert table.done == ["þ"]


def test_a_composed_letter_starts_an_edit(table):
    table.driver.press("Right")
    assert table.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    event = QInputMethodEvent()
    event.setCommitString("é")
    QApplication.sendEvent(table, event)
    table.driver.type("lan")
    assert table.done[-1] == "élan"


def test_a_row_is_removed_without_fn(table):
    table.driver.press("Backspace")
    assert table.done == []
    table.driver.press("Ctrl+Backspace", "Delete")
    assert table.done == ["Delete", "Delete"]


def test_a_macbooks_delete_key_removes_a_row_but_erases_text(table, mac):
    table.driver.press("Backspace", "Right", "Backspace")
    assert table.done.count("Delete") == 1


_ON_A_MAC = """
import sys
from pathlib import Path
from PySide6.QtGui import QFileOpenEvent
from gui.app import build_window
from gui.shell import macos
from tests.end_to_end.real_app import saved
from tests.engine.evening import evening
from tests.gui.driver import Driver

app, folder = macos.MacApplication([]), Path(sys.argv[1])
manager = build_window(folder / "data", demo=True)
macos.adapt(manager)
manager.window.show()
gm = Driver(manager.window).wait()
app.sendEvent(app, QFileOpenEvent(str(saved(evening(), folder / "night.json"))))
gm.wait()
[undo] = [action for _, action in gm.window.commands if action.name == "Undo"]
gm.press("Ctrl+J")
print(manager.path.name, len(undo.shortcuts()))
gm.press("Escape")
print(len(undo.shortcuts()))
gm.window.close()
"""


def test_a_mac_opens_what_finder_sends_and_leaves_side_windows_their_keys(tmp_path):
    command = [sys.executable, "-c", _ON_A_MAC, tmp_path]
    said = subprocess.check_output(command, cwd=ROOT, text=True, timeout=120)
    assert said.split() == ["night.json", "0", "1"]
