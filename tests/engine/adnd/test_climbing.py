from collections import Counter
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.adnd.climbing import actions, cliffs
from engine.adnd.climbing import rules as climbing
from engine.adnd.climbing.odds import party_odds
from engine.adnd.climbing.party import Stage, assess_party, latest_cliff, next_to_climb
from engine.adnd.climbing.rules import Profile, Wall, assess
from engine.core.errors import Invalid
from engine.core.referee import Forbidden
from engine.format import codec
from engine.state.character import Armour, Encumbrance, Pool
from engine.state.climbing import Cliff, Feature, Footing, Surface
from engine.state.settings import Settings
from tests.engine.party import BRANN, HILD, evening
from tests.engine.table import campaign_of, last_entry, play

WET = Cliff("wet", "Wet cliff", 60, Surface.ROUGH, Footing.SLIGHTLY_SLIPPERY)
DRY = Wall(30, Surface.ROUGH, Footing.DRY)


def climb(campaign, who, roll, **answers):
    return play(campaign, actions.climb, [roll], cliff_id="wet", character_id=who, **answers)


def test_the_rule_texts_own_examples():
    rise = Wall(30, Surface.SLOPING_WALL, Footing.SLIGHTLY_SLIPPERY, (Feature.SLOPED_INWARD,))
    laden = Profile(armour=Armour.CHAIN, encumbrance=Encumbrance.MODERATE)
    assert assess(laden, rise, Settings()).chance == 15
    assert assess(Profile(slots=1, score=15, gear=True), DRY, Settings()).chance == 59
    assert assess(Profile(slots=2, score=16, gear=True), DRY, Settings()).chance == 84


def test_by_the_prose_a_thief_needs_no_gear_on_very_smooth():
    wall, thief = replace(DRY, surface=Surface.VERY_SMOOTH), Profile(climb_walls=50)
    assert assess(thief, wall, Settings()).barred
    assert not assess(thief, wall, Settings(thief_needs_gear_on_very_smooth=False)).barred


def enumerated(campaign):
    """Everyone's chance, and each one's, from the real action on both sides of every roll."""
    rows = assess_party(campaign, latest_cliff(campaign))
    if (row := next_to_climb(rows)) is None:
        up = {row.id for row in rows if row.stage is Stage.UP}
        up |= {row.id for row in rows if row.carrier and row.carrier.id in up}
        return Counter({**dict.fromkeys(up, 1.0), "everyone": float(len(up) == len(rows))})
    chances, needs = Counter(), row.assessment.chance
    for roll, share in ((needs, needs / 100), (needs + 1, 1 - needs / 100)):
        if share:
            for who, chance in enumerated(climb(campaign, row.id, roll)).items():
                chances[who] += share * chance
    return chances


@given(
    st.sampled_from(Surface),
    st.sampled_from(Footing),
    st.sets(st.sampled_from(Feature), max_size=1),
    st.sets(st.sampled_from(["brann", "wren"])),
    st.sampled_from([None, True, False]),
    st.booleans(),
)
def test_the_odds_equal_enumeration(surface, footing, features, deemed, on_rope, carrying):
    cliff = replace(WET, surface=surface, footing=footing, features=tuple(features))
    for who in sorted(deemed):
        cliff = cliffs.with_tried(cliff, who, deemed=True, gear=True)
    cliff = cliffs.with_tried(cliff, "brann", on_rope=on_rope, carrying="lio" if carrying else None)
    campaign = evening(cliffs=(cliff,))
    odds, real = party_odds(assess_party(campaign, cliff)), enumerated(campaign)
    for who, chance in {**odds.each, "everyone": odds.everyone}.items():
        assert chance == pytest.approx(real[who], abs=1e-12), who


def test_a_party_climb_tries_each_mountaineer_and_then_ropes_the_rest():
    campaign = evening(cliffs=(cliffs.with_tried(WET, "wren", deemed=True, gear=True),))
    after = play(campaign, actions.climb_party, [99, 1, 1, 1, 1], cliff_id="wet")
    assert [entry.about[0] for entry in after.journal] == ["hild", "wren", "brann", "hild", "lio"]
    assert {row.stage for row in assess_party(after, latest_cliff(after))} == {Stage.UP}


def test_a_second_check_needs_a_better_chance_or_the_gm():
    failed = climb(evening(cliffs=(WET,)), "hild", 99)
    with pytest.raises(Forbidden, match="improved"):
        climb(failed, "hild", 1)
    assert last_entry(climb(failed, "hild", 1, go_ahead=True)).overrides
    lighter = cliffs.with_tried(latest_cliff(failed), "hild", armour=Armour.NONE)
    assert latest_cliff(climb(cliffs.with_cliff(failed, lighter), "hild", 34)).led_by == "Hild"


def test_the_gm_types_the_rate_on_an_unclimbable_wall():
    glass = replace(WET, surface=Surface.VERY_SMOOTH, footing=Footing.SLIPPERY)
    after = climb(evening(cliffs=(glass,)), "hild", 1, go_ahead=True, values=["2.5"])
    assert "24 rounds" in last_entry(after).text


def test_a_blank_mountaineering_score_is_asked_for():
    hild = replace(HILD, proficiencies=(replace(HILD.proficiencies[0], score=None),))
    after = climb(campaign_of(hild, cliffs=(WET,)), "hild", 29, values=[15])
    assert "needing 29" in last_entry(after).text


@pytest.mark.parametrize("deleted", ["brann", "lio", "hild"])
def test_deleting_a_carrier_a_passenger_or_the_leader(deleted):
    cliff = cliffs.with_passenger(evening(), WET, "brann", "lio")
    campaign = climb(climb(evening(cliffs=(cliff,)), "hild", 1), "brann", 99)
    after = codec.decode(codec.encode(campaign.without(deleted)))
    rows = assess_party(after, latest_cliff(after))
    assert deleted not in {mentioned for _, mentioned in after.mentions()}
    assert len(rows) == 3
    assert any(row.carrier for row in rows) == (deleted == "hild")
    assert latest_cliff(after).led_by == "Hild"


def test_a_fall_is_a_wound_or_hit_points_and_is_capped():
    campaign = campaign_of(replace(BRANN, hit_points=Pool(200, 200)), cliffs=(WET,))
    fall = partial(play, campaign, actions.fall, cliff_id="wet", character_id="brann")
    assert fall([9], feet=35).wounds[0].points == 9
    assert fall([120], feet=900, hit_points=True).character("brann").hit_points.current == 80
    assert last_entry(fall([20], feet=900, hit_points=True)).kind == "wound"
    assert "unhurt" in last_entry(fall(feet=9)).text


def test_a_surface_swaps_its_obvious_modifier_and_ice_is_slippery():
    tree = cliffs.with_surface(WET, Surface.TREE)
    assert tree.features == (Feature.HANDHOLDS,)
    ice = cliffs.with_surface(tree, Surface.ICE_WALL)
    assert (ice.features, climbing.wall_of(ice).footing) == ((), Footing.SLIPPERY)


def test_the_gms_modifiers_are_read_as_typed():
    read = cliffs.parse_own_modifiers("high wind -10%; +5, dark −15")
    assert [own.value for own in read] == [-10, 5, -15]
    assert cliffs.parse_own_modifiers(cliffs.format_own_modifiers(read)) == read
    with pytest.raises(Invalid, match="needs a number"):
        cliffs.parse_own_modifiers("wind")


def test_one_who_is_up_must_climb_again_to_fetch_a_passenger():
    led = climb(evening(cliffs=(WET,)), "hild", 1)
    cliff = cliffs.with_passenger(led, latest_cliff(led), "hild", "lio")
    assert party_odds(assess_party(led, cliff)).each["lio"] == pytest.approx(0.64)


def stages(campaign, cliff):
    return {row.id: row.stage for row in assess_party(campaign, cliff)}


def carried_up(passenger):
    cliff = cliffs.with_passenger(evening(), WET, "brann", passenger)
    return climb(climb(evening(cliffs=(cliff,)), "hild", 1), "brann", 1)


@pytest.mark.parametrize("passenger", ["lio", "ogre"])
def test_a_passenger_who_is_put_down_at_the_top_stays_there(passenger):
    campaign = carried_up(passenger)
    cliff = cliffs.with_passenger(campaign, latest_cliff(campaign), "brann", None)
    assert stages(campaign, cliff)[passenger] is stages(campaign, cliff)["brann"] is Stage.UP
    again = cliffs.with_passenger(campaign, cliff, "brann", passenger)
    assert party_odds(assess_party(campaign, again)).each[passenger] == 1


def test_a_carrier_leaves_one_passenger_at_the_top_to_fetch_the_next():
    campaign = carried_up("lio")
    cliff = cliffs.with_passenger(campaign, latest_cliff(campaign), "brann", "wren")
    assert stages(campaign, cliff) == {
        "brann": Stage.READY,
        "wren": Stage.CARRIED,
        "hild": Stage.UP,
        "lio": Stage.UP,
    }


def test_a_passenger_who_is_put_down_after_a_failure_has_still_to_climb():
    cliff = cliffs.with_passenger(evening(), WET, "brann", "lio")
    campaign = climb(climb(evening(cliffs=(cliff,)), "hild", 1), "brann", 99)
    cliff = cliffs.with_passenger(campaign, latest_cliff(campaign), "brann", None)
    assert stages(campaign, cliff)["lio"] is Stage.READY
