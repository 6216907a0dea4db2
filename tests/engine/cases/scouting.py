from engine.adnd.scouting import rules as scouting
from engine.state.character import Proficiency
from tests.engine.table import character


def run(given):
    hero = character(
        "Hero",
        character_class=given["character_class"],
        kit=given["kit"] or "",
        proficiencies=tuple(map(Proficiency, given["proficiencies"])),
    )
    return {"level": scouting.level(hero)}
