import pytest

from engine.adnd.levelling import level_up
from engine.adnd.sheet import experience
from engine.core.referee import Forbidden
from engine.state.adnd import ClassLevel
from engine.state.character import Abilities, Pool
from tests.engine.table import campaign_of, character, last_entry, play


def risen(names, levels, constitution, dice=(), pool=None, **inputs):
    hero = character(
        "Hero",
        character_class=names,
        level=levels,
        abilities=Abilities(constitution=constitution),
        hit_points=pool or Pool(7, 10),
    )
    return play(campaign_of(hero), level_up, dice, character_id="hero", **inputs)


@pytest.mark.parametrize(
    ("names", "levels", "constitution", "dice", "gained"),
    [
        ("Fighter", 1, 18, [10], 14),
        ("Cleric", 1, 18, [8], 10),
        ("Mage", 1, None, [4], 4),
        ("Mage", 1, 3, [1], 1),
        ("Thief/Fighter", "1/1", 18, [5], 4),
        ("Mage/Thief/Cleric", "1/1/1", 10, [2], 1),
        ("Fighter", 8, 18, [1], 5),
        ("Fighter", 9, 18, [], 3),
        ("Thief", 9, 10, [6], 6),
        ("Mage/Fighter", "10/9", 18, [], 1),
    ],
)
def test_a_levels_hit_points(names, levels, constitution, dice, gained):
    after = risen(names, levels, constitution, dice, position=0)
    assert after.character("hero").hit_points == Pool(7 + gained, 10 + gained)
    assert last_entry(after).working[0].total == gained


def test_a_level_wakes_nobody():
    assert risen("Mage", 1, 10, [4], Pool(-1, 3)).character("hero").hit_points == Pool(-1, 7)


def test_a_class_without_a_group_has_no_die_and_says_so():
    with pytest.raises(Forbidden, match="has no group"):
        risen("Witch", 1, 10)
    assert risen("Witch", 1, 10, go_ahead=True).character("hero").level == 2


def test_the_journal_tells_what_the_level_brings():
    text = last_entry(risen("Cleric", 3, 10, [5])).text
    for news in ("THAC0 is now 18", "new weapon proficiency slot", "Priest level 2: 1 new spell"):
        assert news in text


@pytest.mark.parametrize(
    ("name", "level", "needed"),
    [
        ("Fighter", 1, 2000),
        ("Priest of Lugh", 2, 3000),
        ("Thief", 20, 2_420_000),
        ("Druid", 15, 3_500_000),
        ("Druid", 16, 4_000_000),
        ("Witch", 1, None),
    ],
)
def test_the_experience_for_the_next_level(name, level, needed):
    assert experience.next_level_at(ClassLevel(name, level)) == needed


def test_the_dead_have_no_share():
    dead = character("Gone", hit_points=Pool(-10, 4), dead=True)
    after = play(campaign_of(character("Hero"), dead), experience.award_experience, points=101)
    assert [held.experience for each in after.characters for held in each.classes] == [101]
