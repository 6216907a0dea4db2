from collections import Counter
from itertools import product
from random import Random

import pytest

from engine.core.dice import MAX_FREE_ROLL, Throw, d6, parse_dice, parse_throw, split_count
from engine.core.distribution import totals
from engine.core.errors import Invalid
from engine.core.referee import Referee
from engine.fight.forecast.arrays import chances
from engine.fight.forecast.dice_table import DiceTable

MEANT = {
    "2-12+7": "2d6+7", "2-8 +1": "2d4+1", "1-6-1": "1d6-1", "1—6": "1d6", "1‑6": "1d6",
    "1--6": "1d6", "1 to 6": "1d6", "2-7+1": "1d6+2", "1-4+1d6": "1d4+1d6", "2d6−1": "2d6-1",
    "4d6kh3": "4d6kh3", "4D6K3": "4d6kh3", "4d6dl1": "4d6kh3", "4d6 drop lowest": "4d6kh3",
    "2d20kl": "2d20kl1", "3d6dh1": "3d6kl2", "3d6kh3": "3d6", "3d6x10": "3d6x10",
    "3d6 × 10": "3d6x10", "3d6*10+5": "3d6x10+5", "(1d4+1)x10": "1d4x10+10", "1d6x1": "1d6",
    "2-8x10": "2d4x10", "1d4+4d6kh3": "4d6kh3+1d4",
}  # fmt: skip
# What each comes to, written out from its faces.
BY_HAND = {
    "4d6kh3": lambda f: sum(f) - min(f),
    "3d8kl2+1": lambda f: sum(f) - max(f) + 1,
    "5d4kh1": max,
    "3d6x10": lambda f: 10 * sum(f),
    "3d4kh2x3+1d6-2": lambda f: 3 * (sum(f[:3]) - min(f[:3])) + f[3] - 2,
    "(1d4+1)x10": lambda f: (f[0] + 1) * 10,
}


@pytest.mark.parametrize(("text", "meant"), MEANT.items())
def test_ranges_kept_dice_and_multiplied_dice_are_read_as_meant(text, meant):
    assert str(parse_dice(text)) == meant
    assert parse_dice(meant) == parse_dice(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    {
        "1-8+1-6": "range or a subtraction", "1d6+2-8": "range or a subtraction",
        "12-2+7": "low to high", "1d4+1x10": "what is multiplied", "2x1d6": "what is multiplied",
        "1d6x0": "by 0", "4d6kh5": "keep from 1 to 4", "1d6dl1": "keep from", "1d6--1": "not dice",
        "1d6²": "not dice", "1-3 + poison": "not dice", "1d6/2": "not dice", "1d6!": "not dice",
        "1d6x1000": "2,000 at most", "100d20kh3": "200 at most", "1d6x1d4": "not dice",
    }.items(),
)  # fmt: skip
def test_dice_that_are_only_partly_understood_are_refused_by_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        parse_dice(text)


def test_a_free_roll_can_be_multiplied_further():
    assert parse_dice("(1d6+2)x1000", MAX_FREE_ROLL).highest == 8000
    with pytest.raises(Invalid):
        parse_dice("1d9999", MAX_FREE_ROLL)


@pytest.mark.parametrize(("text", "by_hand"), BY_HAND.items())
def test_odds_and_rolls_agree_with_counting_every_throw(text, by_hand):
    dice = parse_dice(text)
    counted = Counter(map(by_hand, product(*(range(1, sides + 1) for sides in dice.sides))))
    assert list(totals(dice).weights.items()) == sorted(counted.items())
    assert (dice.lowest, dice.highest) == (min(counted), max(counted))
    shares = {total: ways / counted.total() for total, ways in counted.items()}
    assert dict(zip(*chances(dice), strict=True)) == pytest.approx(shares)
    table = DiceTable([dice], seed=1)
    thrown = table.throw(table.rows([dice]).repeat(20_000))
    assert set(thrown) <= set(counted)
    assert thrown.mean() == pytest.approx(totals(dice).mean(), rel=0.02)
    roll = Referee(Random(3)).roll(dice, who="GM", why="test", typed=False)
    assert roll.total == by_hand(roll.faces)


def test_adding_a_shield_leaves_kept_dice_apart():
    assert str(d6(1) + parse_dice("2d6kh1")) == str(parse_dice("2d6kh1") + d6(1)) == "2d6kh1+1d6"


def test_kept_and_multiplied_dice_can_be_typed():
    assert parse_throw("1 6 4 5", parse_dice("4d6kh3")) == Throw(15, (1, 6, 4, 5))
    assert parse_throw("15", parse_dice("4d6kh3")) == Throw(15)
    assert {parse_throw(t, parse_dice("3d6x10")).natural for t in ("110", "11", "3 4 4")} == {110}
    for text, dice in (("19", "4d6kh3"), ("115", "3d6x10"), ("3", "1d6x2"), ("8 1", "1d4x2+1d8")):
        with pytest.raises(Invalid):
            parse_throw(text, parse_dice(dice))


@pytest.mark.parametrize(
    ("text", "count", "name"),
    [
        ("1d4 wolves", "1d4", "wolves"),
        ("1d4 + 1 dire wolves", "1d4+1", "dire wolves"),
        ("2–8 kobolds", "2d4", "kobolds"),
        ("2d4 xorn", "2d4", "xorn"),
        ("3 drow", "3", "drow"),
        ("Orc 2", "None", "Orc 2"),
        ("2-headed troll", "None", "2-headed troll"),
    ],
)
def test_a_count_can_be_dice(text, count, name):
    dice, rest = split_count(text)
    assert (str(dice), rest) == (count, name)


def test_a_count_is_at_least_one():
    with pytest.raises(Invalid, match="can be 0"):
        split_count("1d4-1 wolves")
