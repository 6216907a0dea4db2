"""What modules print for people and for groups."""

import pytest

from engine.adnd.sheet.attacks import attack_in_hand
from engine.adnd.sheet.class_edits import with_classes, with_levels
from engine.adnd.sheet.classes import describe_classes
from engine.adnd.sheet.figures import saving_throw, thac0
from engine.exchange.character_file import BLANK
from engine.exchange.files import read_pasted
from engine.state.adnd import Save, Size


def creatures(text):
    return read_pasted(text).creatures


@pytest.mark.parametrize(
    ("text", "rank"),
    [
        ("Brask: AC 2; MV 9; F3; hp 24; Dmg 1-8; S 17, D 12, C 15", "Fighter 3"),
        ("Orsolya, hf F7: AC 4; hp 52; Dmg 1-8", "Fighter 7"),
        ("Vexil (5th-level mage): AC 8; hp 14; Dmg 1-4", "Mage 5"),
        ("Pip: AC 6; MV 12; F4/T5; hp 20; Dmg 1-6", "Fighter/Thief 4/5"),
        ("Ael: AC 6; MV 12; F/MU 4/3; hp 20; Dmg 1-6", "Fighter/Mage 4/3"),
        ("Oswin: AC 4, C3, hp 16, Dmg 1-6", "Cleric 3"),
        ("Reeve: AC 2; HD F7; hp 44; Dmg 1-8", "Fighter 7"),
        ("Tam: AC 2; hp 24; Dmg 1-8; S17, D12, C15, I9", ""),
        ("Toad: AC 6; HD 2; hp 9; Dmg 1-4; T1", ""),
        ("Guard: AC 6; hp 9; Dmg 1-4; Save F2", ""),
        ("Guard (room C3): AC 6; hp 9; Dmg 1-4", ""),
        ("Hale: AC 2; P5; hp 30; Dmg 1-8", ""),
    ],
)
def test_a_class_and_level_stand_in_for_hit_dice(text, rank):
    [creature] = creatures(text)
    assert describe_classes(creature.sheet) == rank
    assert not creature.missing()


def test_the_level_gives_the_saves_and_a_missing_thac0():
    sheet = creatures("Orsolya: AC 4; F7; hp 52; Dmg 1-8")[0].sheet
    assert (thac0(sheet).total, saving_throw(sheet, next(iter(Save))).total) == (14, 10)


@pytest.mark.parametrize(
    ("short", "long"), [("F/T", "Fighter/Thief"), ("M-U", "Mage"), ("Clr/Rgr", "Cleric/Ranger")]
)
def test_an_abbreviated_class_fights_as_the_class(short, long):
    def figures(names):
        sheet = with_levels(with_classes(BLANK, names), "6")
        return [thac0(sheet).total, *(saving_throw(sheet, save).total for save in Save)]

    assert figures(short) == figures(long) != figures("Cook")


@pytest.mark.parametrize(
    ("rate", "blows"),
    [("3/2", [1, 2, 1]), ("5/2", [2, 3, 2]), ("2/1", [2, 2, 2]), ("1/2", [1, 0, 1])],
)
def test_a_rate_of_attacks_is_kept(rate, blows):
    attack = attack_in_hand(creatures(f"Knight: AC 2; hp 50; #AT {rate}; Dmg 1-8")[0].sheet)
    assert [len(attack.blows(number, Size.MEDIUM)) for number in (1, 2, 3)] == blows


def test_a_rate_outlasts_a_correction_of_the_dice():
    [knight] = creatures("Knight: AC 2; hp 50; #AT 3/2; Dmg 1-8")
    assert attack_in_hand(knight.corrected("damage", "1d10").sheet).rate_text == "3/2"


def test_a_tables_number_column_says_how_many_unless_it_comes_first():
    rule = "|---|---|---|---|---|\n"
    [wolves] = creatures(f"| Monster | No. | AC | HD | Dmg |\n{rule}| Wolf | 5 | 7 | 3 | 2-5 |")
    [wolf] = creatures(f"| No. | Monster | AC | HD | Dmg |\n{rule}| 5 | Wolf | 7 | 3 | 2-5 |")
    assert (wolves.text_of("count"), wolf.text_of("count")) == ("5", "1")


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Dire wolves (2)", "Dire wolf"),
        ("Brownies (2d4)", "Brownie"),
        ("Hounds of Hades (3)", "Hounds of Hades"),
        ("Men-at-arms (6)", "Men-at-arms"),
        ("Cyclops", "Cyclops"),
    ],
)
def test_a_group_is_named_as_one_of_them(heading, name):
    assert creatures(f"{heading}: AC 6; HD 1; Dmg 1-6")[0].named_as_one().sheet.name == name


def test_the_words_that_lead_up_to_a_block_are_in_its_own_notes():
    first, second = creatures(
        "Rats (8): AC 7; HD 1; Dmg 1-3.\n\nThen their master comes. Wight: AC 5; HD 4; Dmg 1-4."
    )
    assert (first.notes, second.notes) == ("", "Then their master comes.")


@pytest.mark.parametrize(
    ("text", "key", "wanted"),
    [
        ("Shade: AC 7; HD 3; Dmg 2-5 + 1 point of Strength", "damage", "1d4+1"),
        ("Wight: AC 5; HD 4; Dmg 1-4 + 1 level", "damage", "1d4"),
        ("Ogre: AC 5; HD 4; Dmg 1d10 + 2 points", "damage", "1d10+2"),
        ("Ogre: AC 5; HD 4; Dmg 1d10+2 (Strength)", "damage", "1d10+2"),
        ("Ogre: AC 5; HD 4; Dmg 1d10 +2 Str bonus", "damage", "1d10+2"),
        ("Archer: AC 7; hp 9; #AT 1 or 2/1; Dmg 1-8 or 1-6", "damage", "1d8 or 1d6/1d6"),
        ("Orcs (6): AC 6; HD 1; Dmg 1-8; XP 90 total", "experience_value", ""),
        ("Orcs (6): AC 6; HD 1; Dmg 1-8; XP 15 (90 total)", "experience_value", "15"),
        ("Zombies, 6: AC 8; HD 2; Dmg 1-8", "count", "6"),
        ("Bandit chief: Level 4 fighter; AC 4; hp 28; D 1-8", "name", "Bandit chief"),
        ("Bandit chief: Level 4 fighter; AC 4; hp 28; D 1-8", "classes", "Fighter 4"),
    ],
)
def test_the_words_beside_a_number_say_what_it_counts(text, key, wanted):
    assert creatures(text)[0].text_of(key) == wanted


def test_each_alternative_has_its_own_rate():
    [knight] = creatures("Knight: AC 2; hp 40; #AT 3/2 or 2; Dmg 1-8 or 1-6")
    routines = [(each.damage, str(each.rate)) for each in knight.sheet.routines]
    assert routines == [(("1d8",), "3/2"), (("1d6", "1d6"), "1")]


def test_an_attack_is_named_after_its_weapon():
    [guard] = creatures("Guard: AC 5; HD 1; Dmg 1-8 (long sword) or 1-6 (short bow) or 1-2 (weak)")
    assert [each.name for each in guard.sheet.routines] == ["Long sword", "Short bow", ""]
    [routine] = guard.corrected("damage", "spear").sheet.routines
    assert (routine.name, routine.damage) == ("Spear", ("1d6",))
