import json

import pytest

from engine.exchange.character_file import read_characters
from engine.format import codec


@pytest.mark.parametrize(
    ("stored", "meant"),
    {"2-12+7": "2d6+7", "1d6+1-2": "1d6-1", "1d6--1": "1d6+1", "7-2+1d6": "1d6+5"}.items(),
)
def test_all_dice_that_format_1_accepted_still_open(stored, meant):
    weapons = [{"name": "Rock", "damage": stored}]
    sheets = [{"id": "a", "name": "Giant", "weapons": weapons, "defence": stored}]
    campaign = json.dumps({"format_version": 1, "name": "Old", "characters": sheets})
    exported = json.dumps({"format_version": 1, "exported_characters": sheets})
    [opened] = codec.decode(campaign.encode()).characters
    assert read_characters(exported.encode()).exported_characters == (opened,)
    assert (opened.weapons[0].damage, opened.defence) == (meant, meant)
