"""The files in tests/data/format_* are frozen. They must open, whole, in every release."""

from pathlib import Path

from engine.storage.reading import read_campaign

DATA = Path(__file__).parents[1] / "data"
FIRST = DATA / "format_1.json"


def test_version_1_shows_on_every_page_and_is_not_changed_by_it(start, tmp_path):
    path = tmp_path / "old.json"
    path.write_bytes(FIRST.read_bytes())
    app = start(path)
    assert app.prompt == "Tamsin Reed takes 4 from a falling stone"
    app.press("Ctrl+,")
    app.choose("Rule sets", "Both")
    app.press("Escape")
    seen = "\n".join(app.text() for _ in app.every_page())
    for part in ("Grace", "Toll dodger", "blinded (3)", "Worg", "Silver flute"):
        assert part in seen
    app.press("Ctrl+Z")
    assert app.manager.autosave.flush()
    assert read_campaign(path) == read_campaign(FIRST)
