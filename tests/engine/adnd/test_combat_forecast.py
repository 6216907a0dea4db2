from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from engine.adnd import hit_points
from engine.adnd.combat import orders
from engine.adnd.combat.odds.lineup import lineup_of
from engine.core.errors import Invalid
from engine.fight import what_if
from engine.fight.forecast.arrays import never
from engine.fight.forecast.balance import chances_by_count
from engine.fight.forecast.driver import forecast
from engine.fight.orders import change_fighter, hold, set_target
from engine.party.conditions import add_conditions, parse_conditions
from engine.state.adnd import Size
from engine.state.character import Kind
from engine.state.fight import FOES, PARTY, Distance
from tests.engine.adnd.fights import (
    ADND,
    BARD,
    CLERIC,
    MAGE,
    RANGER,
    THIEF,
    adnd_fight,
    beast,
    fought_out,
    hero,
    orc_camp,
)
from tests.engine.forecasts import disagreements
from tests.engine.sting.fights import sides_standing, typed_round
from tests.engine.table import character


def by_side():
    return orc_camp(5)


def by_fighter():
    return orc_camp(5, initiative_by_fighter=True)


def brawl():
    """Three sides, surprise, a backstab, a curse, range, 3/2 attacks and one being finished off."""
    veteran = hero("Vet", "Fighter", "7", 20, "Two-handed sword")
    campaign = adnd_fight(
        Party=[THIEF, veteran, RANGER, hit_points.damaged(BARD, 14, ADND)],
        Foes=[beast("Bear", 30, 6, 15, ("1d6", "1d6", "1d8"), size=Size.LARGE), beast("Orc")],
        Wolves=[beast(f"Wolf {n}", 14, 7, 17, ("1d4+1", "0")) for n in range(3)],
    )
    campaign = orders.set_surprised(orders.set_backstab(campaign, "tamsin", True), "Wolves", True)
    campaign = add_conditions(campaign, "vet", parse_conditions("cursed -8 3"))
    return set_target(change_fighter(campaign, "sigrun", distance=Distance.FAR), "orc", "piers")


def mid_round():
    """The foes have acted, and Sigrun's second arrow has hit and waits for its damage."""
    foes = [beast("Ogre", 12, 5, 15, ("1d10",)), beast("Orc", 3), beast("Gnoll", 9)]
    campaign = adnd_fight(Party=[RANGER, MAGE], Foes=foes)
    return typed_round(campaign, [8, 2, 20, 9, 1, 1, 20, 6, 20])


def happened(before, after):
    """For each fighter: dropped, died, and the points lost."""
    found = []
    for fighter in what_if.present_fighters(before):
        first, last = before.character(fighter.id), after.character(fighter.id)
        left = max(last.hit_points.current, hit_points.dies_at(last, ADND))
        had = (
            first.hit_points or replace(last.hit_points, current=last.hit_points.maximum)
        ).current
        found.append((left <= 0, last.dead, had - left))
    return found


def figures(fate):
    return fate.drops, fate.dies, fate.points_lost


@pytest.mark.parametrize("build", [by_side, by_fighter, brawl, mid_round])
def test_the_forecast_agrees_with_fights_played_through_the_real_actions(build):
    campaign, random = build(), Random(5)
    fights = [fought_out(campaign, random) for _ in range(150)]
    found = forecast(lineup_of(campaign))
    assert list(disagreements(found, fights, figures, partial(happened, campaign))) == []


@pytest.mark.parametrize("seed", range(30))
def test_with_the_same_dice_it_goes_exactly_as_the_real_fight(seed, monkeypatch):
    """Every die shows its top face. Initiative is then a tie, or is decided by speed."""
    monkeypatch.setattr("engine.fight.dice._faces", lambda fight, call: call.dice.sides)
    monkeypatch.setattr(
        "engine.fight.forecast.dice_table.DiceTable.deal",
        lambda table, deck, count: deck.max().repeat(count),
    )
    random = Random(seed)
    sheets = [
        beast(
            f"N{n}",
            random.randint(1, 150 if seed % 5 == 0 else 30),
            attacks=random.choices(["1d3", "1d6+1", "2d4"], k=random.randint(1, 3)),
            size=random.choice(list(Size)),
            kind=random.choice([Kind.CREATURE, Kind.NPC]),
        )
        for n in range(random.randint(3, 20))
    ]
    count = random.choice([2, 3])
    sides = {name: sheets[place::count] for place, name in enumerate("ABC"[:count])}
    campaign = adnd_fight(replace(ADND, initiative_by_fighter=bool(seed % 2)), **sides)
    for sheet in sheets[count:]:
        campaign = change_fighter(campaign, sheet.id, side=random.choice(list(sides)))
    for sheet in sheets[: seed % 3]:
        campaign = add_conditions(campaign, sheet.id, parse_conditions("asleep 3"))
    end, rounds = fought_out(campaign, random)
    found = forecast(lineup_of(campaign), fights=20)
    assert [figures(fate) for fate in found.fates] == happened(campaign, end)
    assert found.lengths == (*[0] * rounds, 20)
    assert [side for side, wins in found.wins.items() if wins] == sides_standing(end)


def test_those_who_can_do_no_harm_reach_a_stalemate():
    campaign = hold(adnd_fight(Party=[CLERIC], Foes=[beast("Ghost", attacks=["0"])]), "odo")
    assert forecast(lineup_of(campaign), fights=50).stalemates == 50


def test_the_largest_fight_is_forecast():
    assert forecast(lineup_of(orc_camp(1994)), fights=20).chance(FOES) == 1


def test_it_names_those_who_lack_hit_points():
    with pytest.raises(Invalid, match="hit points of Nemo"):
        lineup_of(adnd_fight(Party=[CLERIC], Foes=[character("Nemo")]))


def test_how_many_orcs_make_a_75_percent_fight():
    campaign = orc_camp(2)
    chances = chances_by_count(
        lambda count: lineup_of(what_if.with_count(campaign, ("adnd-orc", FOES), count)),
        PARTY,
        wanted=0.75,
        present=2,
        most=100,
        cancelled=never,
    )
    most = max(count for count, chance in chances.items() if chance >= 0.75)
    assert forecast(lineup_of(orc_camp(most + 1))).chance(PARTY) < 0.77
    assert forecast(lineup_of(orc_camp(most))).chance(PARTY) > 0.73
