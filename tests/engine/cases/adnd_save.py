from engine.adnd.combat.orders import call_for_saves
from engine.adnd.sheet.figures import saving_throw
from engine.core.dice import Dice
from engine.state.adnd import Save
from engine.state.character import MAX_POINTS
from tests.engine.adnd.fights import adnd_fight, beast, ordered
from tests.engine.sting.fights import type_dice


def run(given):
    creature, save = beast("Beast", MAX_POINTS, hit_dice=given["hit_dice"]), Save(given["save"])
    campaign = ordered(
        adnd_fight(Foes=[creature]),
        call_for_saves,
        character_ids=[creature.id],
        save=save,
        damage=Dice((), given["damage"]),
    )
    after = type_dice(campaign, [given["roll"]]).character(creature.id)
    return {"needs": saving_throw(creature, save).total, "damage": after.hit_points.lost}
