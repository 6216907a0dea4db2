from engine.adnd.thief import points as thief_points
from engine.adnd.thief import rules as thief
from engine.adnd.thief.actions import with_points
from engine.state.character import Abilities, Armour, Proficiency
from tests.engine.table import campaign_of, character


def run(given):
    sheet = character(
        "Thief",
        character_class="Thief",
        level=given["level"],
        abilities=Abilities(dexterity=given["dexterity"], perception=given["perception"]),
        kit=given["kit"] or "",
        armour=Armour(given["armour"]),
        proficiencies=(Proficiency(thief.LITERACY),),
    )
    for skill, points in zip(thief.SKILLS, given["points"], strict=True):
        sheet = with_points(sheet, skill, given["level"], points)
    rows = thief.table(campaign_of(sheet), sheet)
    return {
        "totals": [row.total for row in rows],
        "chances": [row.chance for row in rows],
        "unspent": thief_points.points_left(sheet).total,
    }
