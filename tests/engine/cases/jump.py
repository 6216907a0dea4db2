from engine.adnd.jumping.actions import jump
from engine.adnd.jumping.rules import Jump
from engine.core.lengths import parse_length
from engine.state.character import Proficiency
from tests.engine.table import campaign_of, character, last_entry, play


def run(given):
    hero = character(
        "Hero",
        level=given["level"],
        height_in=float(given["height_in"]),
        proficiencies=(Proficiency("Jumping"),),
    )
    kind = Jump(f"{'running' if given['running'] else 'standing'} {given['kind']}")
    campaign = play(campaign_of(hero), jump, [given["roll"]], character_id="hero", kind=kind)
    return {"inches": parse_length(last_entry(campaign).text.split()[-1].rstrip("."))}
