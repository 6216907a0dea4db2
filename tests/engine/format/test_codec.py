import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from engine.core.errors import Invalid
from engine.format import codec, limits
from engine.journal.writing import add_note
from engine.state.fight import Fight, Fighter
from engine.storage.reading import read_campaign
from tests.engine.evening import BRANN, evening
from tests.engine.table import at_level, campaign_of, play

NIGHT = play(evening(), add_note, text="Zoë, Борис and 李\nleft")
FILE = codec.encode(NIGHT)


def test_the_file_is_readable_json_in_which_a_change_is_a_line():
    assert json.loads(FILE)["format_version"] == 2
    assert "Zoë, Борис and 李".encode() in FILE
    later = play(NIGHT.with_character(at_level(BRANN, 4)), add_note, text="More")
    changed = set(codec.encode(later).splitlines()) - set(FILE.splitlines())
    assert len(changed) == 3


@pytest.mark.parametrize(
    "resaved",
    [
        b"\xef\xbb\xbf" + FILE,
        FILE.replace(b"\n", b"\r\n"),
        json.dumps(json.loads(FILE), sort_keys=True, indent="\t").encode(),
        json.dumps(json.loads(FILE), separators=(",", " : ")).encode(),
    ],
    ids=["bom", "crlf", "sorted", "spaced"],
)
def test_a_file_saved_again_by_an_editor_opens(resaved):
    assert codec.decode(resaved) == NIGHT


def edited(old, new):
    assert old in FILE
    return FILE.replace(old, new, 1)


DAMAGE = {
    "It is empty.": b" \n",
    "It is cut short: it ends at line 3, column 8": FILE[:32],
    "It is not valid JSON, at line 3, column 3": edited(b"2,", b"2"),
    "It is not UTF-8 text": FILE.decode().encode("utf-16"),
    "Expected a record, found a list, at the top": b"[" * 100_000,
    "does not know the key “a”, at the top": b'{"a":' * 100_000,
    "It lacks the key “format_version”": b'{"name": "Test"}',
    "does not know the key “levle”, at characters[0].classes[0] (in “Brann”)": edited(
        b"level", b"levle"
    ),
    "Expected a whole number at most 99, at characters[0].classes[0].level": edited(
        b'level": 3', b'level": 300'
    ),
    "does not know the value 'mithril'": edited(b'"chain"', b'"mithril"'),
    "13 is above the maximum of 12, at characters[0].statistics[0]": edited(b": 12", b": 13"),
    "The key “name” is there twice": edited(b'"id": "wren",', b'"id": "wren", "name": "Jo",'),
    "newer Oakheart, in format 3": edited(b": 2,", b": 3,"),
    "the first format is 1": edited(b": 2,", b": 0,"),
    "“brann” is used more than once in characters": codec.encode(campaign_of(BRANN, BRANN)),
    "“odo”, used by the fight, belongs to no character": codec.encode(
        evening(fight=Fight(fighters=(Fighter("wren", "Party", "odo"),)))
    ),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_refusal_names_the_cause_and_the_place(message):
    with pytest.raises(Invalid, match=re.escape(message)):
        codec.decode(DAMAGE[message])


@pytest.mark.parametrize(("item", "limit"), [(b"{}", "1,000,000 rec"), (b"0", "8,000,000 val")])
def test_a_file_that_would_fill_the_memory_is_refused(item, limit):
    with pytest.raises(Invalid, match=limit):
        codec.decode(b"[" + (item + b",") * 8_000_001)


def test_what_is_too_large_or_no_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    for name, cause in {"huge.json": "limit of 256 MB", ".": "folder", "no": "not there"}.items():
        with pytest.raises(Invalid, match=cause):
            read_campaign(tmp_path / name)


def test_fuzzing_finds_only_clear_refusals():
    command = [sys.executable, "-m", "tests.engine.fuzzing", "150"]
    result = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert all(read and refused for read, refused in json.loads(result.stdout).values())
