from msgspec.structs import replace

from engine.adnd.climbing.actions import climb
from engine.adnd.climbing.cliffs import with_passenger
from engine.adnd.climbing.party import assess_climber
from engine.adnd.sheet.class_edits import with_classes
from engine.adnd.thief.actions import with_line
from engine.adnd.thief.rules import climb_walls
from engine.state.character import Armour, Encumbrance, Pool, Proficiency
from engine.state.climbing import Cliff, Feature, Footing, OwnModifier, Surface
from engine.state.thief import ThiefSkill
from tests.engine.table import campaign_of, character, last_entry, play

ROPE = "rope_and_wall"


def climber(given):
    trained = given["mountaineering"]
    sheet = character(
        "Climber",
        proficiencies=(Proficiency("Mountaineering", *trained),) if trained else (),
        climbing_gear=given["gear"],
        armour=Armour(given["armour"]),
        encumbrance=Encumbrance(given["encumbrance"]),
        hit_points=Pool(*given["hit_points"]),
        movement=given["movement"],
    )
    if given["climb_walls"] is None:
        return sheet
    sheet = with_classes(sheet, "Thief")
    to_reach = given["climb_walls"] - climb_walls(campaign_of(), sheet)
    return with_line(sheet, ThiefSkill.CLIMB_WALLS, kit=to_reach)


def run(given):
    campaign = campaign_of(climber(given), character("Passenger"))
    cliff = Cliff(
        "cliff",
        "Cliff",
        surface=Surface.ROUGH if given["surface"] == ROPE else Surface(given["surface"]),
        rope_fixed=ROPE in (given["surface"], *given["modifiers"]),
        footing=Footing(given["condition"]),
        features=tuple(Feature(each) for each in given["modifiers"] if each != ROPE),
        own_modifiers=(OwnModifier("Extra", given["extra"]),),
    )
    if given["carrying"]:
        cliff = with_passenger(campaign, cliff, "climber", "passenger")
    campaign = replace(campaign, cliffs=(cliff,))
    after = play(campaign, climb, [50], cliff_id="cliff", character_id="climber")
    return {
        "sum": last_entry(after).working[0].total,
        "chance": after.cliffs[0].climber("climber").attempt.needed,
        "feet_per_round": float(
            assess_climber(campaign, cliff, "climber").assessment.feet_per_round
        ),
    }
