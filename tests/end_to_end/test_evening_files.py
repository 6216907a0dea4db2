"""Step 10 of the game night: a truncated copy of the file."""

from tests.end_to_end.real_app import add_note, pick_file
from tests.engine.evening import evening


def test_a_truncated_copy_is_explained_left_alone_and_has_a_backup_offered(
    start, night, tmp_path, qtbot
):
    app = start(night)
    whole = night.read_bytes()
    copy = tmp_path / "copy.json"
    copy.write_bytes(whole[: len(whole) // 2])
    app.press("Ctrl+O")
    app.click("Another file…")
    pick_file(app, copy)
    assert "It is cut short: it ends at line" in app.text()
    qtbot.wait(150)
    assert app.manager.path == night
    app.click("Open the backup")
    assert app.campaign.characters == evening().characters
    add_note(app, "Onwards")
    app.window.close()
    assert (night.read_bytes(), copy.read_bytes()) == (whole, whole[: len(whole) // 2])
