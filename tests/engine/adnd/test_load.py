import json

import pytest
from msgspec.structs import replace

from engine.adnd.climbing.advice import lighter_loads, what_would_help
from engine.adnd.climbing.rules import Profile, Wall
from engine.adnd.sheet import attacks, figures, load, movement
from engine.format import codec
from engine.state.belongings import Item
from engine.state.character import Abilities, Encumbrance
from engine.state.climbing import Footing, Surface
from engine.state.settings import Settings
from tests.engine.adnd.fights import hero

ODO = hero("Odo", "Fighter", "1", 9, "Long sword", race="Human", abilities=Abilities(strength=10))


def carrying(*items, **fields):
    return replace(ODO, items=items, **fields)


def test_the_load_sets_movement_armour_class_and_attacks():
    odo = carrying(
        Item("Anvil", 1, 70),
        Item("Ring", armour_bonus=2, in_use=True),
        Item("Cloak", armour_bonus=5),
    )
    assert (load.load_lb(odo), load.encumbrance(odo)) == (79, Encumbrance.HEAVY)
    assert (movement.sheet_movement(odo).total, figures.armour_class(odo).total) == (4, 9)
    assert "2 (Heavy encumbrance, 79 lb)" in str(attacks.attack_in_hand(odo, None).to_hit)


def test_it_takes_a_strength_and_an_item_and_gives_way_to_typing():
    anvil = Item("Anvil", 1, 200)
    assert load.encumbrance(carrying(anvil)) is Encumbrance.SEVERE
    for odo in (
        carrying(purse_cp=10**7),
        carrying(anvil, abilities=Abilities()),
        carrying(anvil, encumbrance=Encumbrance.NONE),
    ):
        assert load.encumbrance(odo) is Encumbrance.NONE


def test_a_limit_that_is_only_reached_is_not_passed():
    candles = [Item(f"Candle {number}", 1, 0.1) for number in range(310)]
    assert load.encumbrance(carrying(*candles)) is Encumbrance.NONE
    assert load.encumbrance(carrying(*candles, purse_cp=1)) is Encumbrance.LIGHT


@pytest.mark.parametrize(
    ("strength", "limits"),
    [(1, (1, 2, 3, 4)), (19, (485, 524, 563, 602)), (30, (1535, 1574, 1613, 1652))],
)
def test_strength_past_the_table(strength, limits):
    assert load.limits(Abilities(strength=strength)) == limits


def test_the_advice_names_the_fewest_things_to_drop():
    odo = carrying(
        Item("Candle", 5, 0.1), Item("Tent", 1, 25), Item("Anvil", 1, 50), Item("Pot", 1, 10)
    )
    profile = Profile(encumbrance=load.encumbrance(odo))
    advice = what_would_help(
        profile, Wall(30, Surface.ROUGH, Footing.DRY), Settings(), loads=lighter_loads(odo)
    )
    assert "dropping Anvil and Tent +15" in advice


def test_finished_projects_upgrade_into_items_and_the_encumbrance_stays():
    weak = {"armour": "plate", "abilities": {"strength": 6}}
    done = {"name": "Long bow", "price_cp": 7500, "state": "done"}
    old = {
        "format_version": 1,
        "name": "Fens",
        "characters": [{"id": "a", "name": "A", **weak}, {"id": "b", "name": "B", **weak}],
        "projects": [
            {"id": "1", **done, "crafter": "a"},
            {"id": "2", **done, "patron": "a"},
            {"id": "3", **done},
            {"id": "4", **done, "crafter": "b", "state": "open"},
        ],
    }
    campaign = codec.decode(json.dumps(old).encode())
    assert [each.items for each in campaign.characters] == [(Item("Long bow", 2, 3, 7500),), ()]
    assert campaign.stash.items == (Item("Long bow", 1, 3, 7500),)
    assert set(map(load.encumbrance, campaign.characters)) == {Encumbrance.NONE}
