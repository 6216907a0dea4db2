import json

import pytest

from engine.format import codec

UP = {"chance": 49, "needed": 49, "roll": 9, "success": True}


def opened(**lists):
    file = {"format_version": 1, "name": "Old", "characters": [{"id": "a", "name": "Ann"}], **lists}
    return codec.decode(json.dumps(file).encode())


@pytest.mark.parametrize(
    ("old", "fixed"),
    [
        ({}, False),
        ({"led_by": "Ann"}, True),
        ({"features": ["rope_and_wall"]}, True),
        ({"surface": "rope_and_wall", "features": ["rope_and_wall"]}, True),
        ({"climbers": [{"id": "a", "on_rope": True}]}, True),
        ({"climbers": [{"id": "a", "on_rope": False}]}, False),
    ],
)
def test_any_rope_of_format_1_is_fixed(old, fixed):
    (cliff,) = opened(cliffs=[{"id": "c", "name": "Crag", **old}]).cliffs
    assert (cliff.rope_fixed, cliff.surface, cliff.features) == (fixed, "rough", ())


@pytest.mark.parametrize("on_rope", [True, False])
def test_a_finished_climb_stays_as_it_was_made(on_rope):
    climbers = [{"id": "a", "on_rope": on_rope, "attempt": UP}]
    (cliff,) = opened(cliffs=[{"id": "c", "name": "C", "led_by": "X", "climbers": climbers}]).cliffs
    assert cliff.climber("a").attempt.on_rope is on_rope


def test_a_period_of_work_learns_its_crafters_id():
    needs = {"title": "Check", "terms": []}
    period = {"start": 0, "span": "day", "needs": needs, "check": 20, "outcome": "failed"}
    periods = [{**period, "who": "Ann"}, {**period, "who": "Hired hand"}]
    (project,) = opened(projects=[{"id": "p", "name": "Pot", "periods": periods}]).projects
    assert [each.crafter for each in project.periods] == ["a", None]
