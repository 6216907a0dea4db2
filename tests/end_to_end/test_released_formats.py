"""The files in tests/data/format_* are frozen. They must open, whole, in every release."""

import json
from pathlib import Path

from engine.format import codec
from engine.state.campaign import FORMAT_VERSION
from engine.storage.reading import read_campaign
from tests.engine.format.defaults import defaults_in

DATA = Path(__file__).parents[1] / "data"
FIRST = DATA / "format_1.json"


def test_version_1_opens_and_saves_with_every_value():
    assert (new := json.loads(codec.encode(read_campaign(FIRST))))[
        "format_version"
    ] == FORMAT_VERSION
    old = json.loads(FIRST.read_bytes())
    assert new["characters"] == old["characters"]
    assert [e["text"] for e in new["journal"]["pages"][0]] == [
        e["text"] for e in old["journal"]["pages"][0]
    ]


def test_keys_that_version_1_leaves_out_keep_their_meaning():
    frozen = json.loads((DATA / "format_1_defaults.json").read_bytes())
    # The rule changed: a scout from history whose penalty was never set now has the usual one.
    frozen["Character.scouting_penalty"] = 4
    today = defaults_in(read_campaign(FIRST))
    assert {key: today.get(key, "gone") for key in frozen} == frozen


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
