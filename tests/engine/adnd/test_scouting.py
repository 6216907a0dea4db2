import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.adnd.scouting import rules
from engine.adnd.scouting.actions import scout
from engine.adnd.sheet import proficiencies
from engine.state.character import Abilities, Ability, Proficiency
from tests.engine.evening import scored
from tests.engine.table import campaign_of, character, last_entry, play

KEEN = Abilities(wisdom=10, perception=14)


@pytest.mark.parametrize(
    ("fields", "against", "needs"),
    [
        ({}, "Perception", 10),
        ({"scouting_penalty": 1}, "Perception", 13),
        ({"proficiencies": scored(Alertness=9, Singing=18)}, "Perception", 14),
        ({"proficiencies": scored(Alertness=15)}, "Alertness", 15),
        ({"proficiencies": scored(Hunting=9, Tracking=15)}, "Tracking", 17),
        ({"kit": "Scout"}, "Perception", 18),
        ({"character_class": "Ranger", "level": 15}, "Tracking", 19),
    ],
)
def test_the_best_score_and_the_level_decide(fields, against, needs):
    ann = character("Ann", abilities=KEEN, scouts_from_history=True, **fields)
    text = last_entry(play(campaign_of(ann), scout, [1], character_id="ann")).text
    assert text == f"Ann succeeds at Scouting ({against}): 1, needing {needs} or less."


def test_a_blank_score_that_might_be_the_best_is_asked_for():
    ann = character("Ann", proficiencies=(*scored(Alertness=5), Proficiency("Trailing")))
    after = play(campaign_of(ann), scout, [1], values=[12, 13], character_id="ann")
    assert "needing 15" in last_entry(after).text


HELD = st.builds(
    Proficiency,
    st.sampled_from([*rules.PROFICIENCIES, "Survival (arctic)", "Singing"]),
    st.integers(1, 4),
    st.none() | st.integers(0, 20),
)


@given(
    st.builds(Abilities, *[st.integers(3, 18)] * 7),
    st.lists(HELD, max_size=4, unique_by=lambda each: each.name),
    st.sampled_from(["Cleric", "Ranger"]),
    st.none() | st.sampled_from(Ability),
    st.integers(0, 20),
)
def test_more_training_never_lowers_the_chance(abilities, held, calling, ability, penalty):
    def needs(held, calling=calling, kit=""):
        sheet = character("Ann", character_class=calling, level=3, kit=kit, abilities=abilities)
        sheet = replace(sheet, proficiencies=tuple(held), scouting_penalty=penalty)
        return rules.target(sheet, (), ability).total

    # A score typed over a ranger's own Tracking is a correction, not training.
    held = [replace(each, score=None) if each.name == "Tracking" else each for each in held]
    now = needs(held)
    assert all(needs(held[:count]) <= now for count in range(len(held)))
    assert needs([proficiencies.with_slots(each, each.slots + 1, ()) for each in held]) >= now
    assert min(needs(held, kit="Scout"), needs(held, "Ranger")) >= now


@pytest.mark.parametrize(
    ("calling", "listed", "score", "slots"),
    [("Ranger", 0, 12, 0), ("Ranger", 2, 12, 0), ("Ranger", 3, 13, 1), ("Thief", 2, 4, 2)],
)
def test_tracking_is_a_rangers_own(calling, listed, score, slots):
    held = (Proficiency("Tracking", listed),) if listed else ()
    ann = character("Ann", character_class=calling, level=7, abilities=KEEN, proficiencies=held)
    assert proficiencies.score(ann, proficiencies.held(ann, "Tracking"), ()).total == score
    assert proficiencies.slots_used(ann) == slots
