import json

import pytest

from engine.adnd.hit_points import is_dying, status
from engine.adnd.sheet.classes import has_class
from engine.exchange.character_file import read_characters
from engine.format.codec import decode
from engine.party.game import Status


def upgraded(**sheet):
    old = {"format_version": 1, "name": "Old", "characters": [{"id": "a", "name": "A", **sheet}]}
    return decode(json.dumps(old).encode())


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Thief", ["Thief"]),
        ("Fighter/Thief", ["Fighter", "Thief"]),
        ("fighter-mage-thief", ["fighter", "mage", "thief"]),
        ("Witch / Thief", ["Witch", "Thief"]),
        ("Elf thief (retired), ex-bard", ["Elf thief (retired), ex-bard"]),
        ("a/b/c/d", ["a/b/c/d"]),
        ("Thief/", ["Thief/"]),
        ("", [""]),
    ],
)
def test_the_class_text_is_split_or_kept_as_typed(text, names):
    [sheet] = upgraded(character_class=text, level=4).characters
    assert [(held.name, held.level) for held in sheet.classes] == [(name, 4) for name in names]
    assert has_class(sheet, "thief") == ("thief" in text.lower())


def test_a_blank_class_and_level_stay_blank():
    assert upgraded().characters[0].classes == ()
    assert upgraded(character_class="Bard").characters[0].level is None


@pytest.mark.parametrize("kind", ["player", "npc", "creature"])
def test_upgrading_kills_nobody_and_starts_nobody_dying(kind):
    campaign = upgraded(kind=kind, hit_points={"current": -15, "maximum": 8})
    [sheet] = campaign.characters
    assert status(sheet, campaign.settings) is Status.UNCONSCIOUS
    assert not is_dying(sheet, campaign.settings)


def test_an_old_character_file_is_upgraded_too():
    sheet = {"id": "a", "name": "A", "character_class": "Ranger", "level": 3}
    data = json.dumps({"format_version": 1, "exported_characters": [sheet]}).encode()
    assert read_characters(data).exported_characters[0].level == 3
