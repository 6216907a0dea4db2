from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import Invalid
from engine.exchange.attacks import damages, read_attacks
from tests.engine.evening import evening
from tests.engine.exchange.sheets import column, imported

READINGS = {
    "1-4/1-4/2-12+2": "1d4 1d4 2d6+2",
    "1—4/1‑6": "1d4 1d6",
    "2-8 +1": "2d4+1",
    "3-9 (2d4+1)": "2d4+1",
    "1d4 (x2)/1d8": "1d4 1d4 1d8",
    "2 × fist (1d6), 1 × bite (1d4)": "1d6 1d6 1d4",
    "2 claws (1-4 each) and bite (1d8 + poison)": "1d4 1d4 1d8",
    "2 dice + 1": "2d6+1",
    "1 point": "1",
    "bite (1)": "1",
    "3d6x10": "3d6x10",
    "1-8 (weapon)": "1d8",
    "sword +1 (1d8+1)": "1d8+1",
    "1-3 + poison": "1d3",
    "1-10 or by weapon +6": "1d10 ?",
    "1d6/1d8 vs L": "1d6 ?",
    "by weapon + 1d6": "?",
    "1-8+1-6": "?",
    "1d6/level": "?",
    "1d8 + 2 per level": "?",
    "1-4 tentacles (1d6)": "?",
    "2 claws": "?",
    "see page 12": "?",
    "10-40%": "?",
    "8-2": "?",
}


@pytest.mark.parametrize(("text", "reading"), READINGS.items())
def test_attacks_give_their_dice_or_none(text, reading):
    found = [str(each.damage or "?") for each in read_attacks(text) for _ in range(each.count)]
    assert " ".join(found) == reading


def test_or_offers_an_alternative():
    found = read_attacks("claw 1d4, bite 1d6 or spear 1d8")
    assert [(each.name, each.instead) for each in found] == [
        ("claw", False), ("bite", False), ("spear", True),
    ]  # fmt: skip


def test_a_small_multiplier_is_read_as_attacks_and_says_so():
    assert "2 attacks of 1d4" in damages("1d4x2").remark


@given(st.lists(st.sampled_from([*"12d6-+x/(), ", "or ", "bite", "each"]), max_size=14))
def test_any_damage_is_read_or_refused(pieces):
    with suppress(Invalid):
        assert damages("".join(pieces))


@pytest.mark.parametrize(
    ("weapons", "damage", "found"),
    [
        ("Whip", "1-2", {"Whip": "1d2"}),
        ("2 claws, bite", "1d4/1d4/1d8", {"2 claws": "1d4", "bite": "1d8"}),
        ("Sword; Claw", "by weapon/1d4", {"Sword": "3d6", "Claw": "1d4"}),
        ("Sword, short, Bow, long", "", {"Sword, short": "3d6", "Bow, long": "2d6"}),
        ("Sword and dagger", "", {"Sword": "3d6", "Dagger": "1d6+1"}),
    ],
)
def test_each_weapon_gets_its_own_damage(check, weapons, damage, found):
    [read] = column(check([["Name", "Weapons", "Damage"], ["Asa", weapons, damage]]), "weapons")
    assert {each["name"]: each["damage"] for each in read} == found


def test_a_weapon_of_no_known_kind_is_remarked_on_and_gets_no_damage(check):
    found = check("Name,Weapons,In hand\nAsa,Whip +2; Longsword,Whip")
    [asa] = found["records"]
    assert asa["weapons"] == ({"name": "Longsword", "damage": "3d6"},)
    assert asa["notes"] == "Weapons: Whip +2; Longsword"
    assert "“Whip” is no kind of weapon" in found["remarks"][0]


def test_an_update_keeps_the_damage_that_the_sheet_has_for_such_a_weapon():
    campaign = imported(evening(), "Name,Weapons\nAsa,Whip 1d4")
    [whip] = imported(campaign, "Name,Weapons\nAsa,Whip +2").characters[-1].weapons
    assert (whip.damage, whip.skill) == ("1d4", 2)
