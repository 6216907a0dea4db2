from engine.adnd.jumping.actions import vault
from engine.adnd.jumping.rules import Hurdle
from engine.core.lengths import parse_length
from tests.engine.evening import scored
from tests.engine.table import campaign_of, character, last_entry, play


def run(given):
    hero = character(
        "Hero",
        level=given["level"],
        height_in=float(given["height_in"]),
        proficiencies=scored(Jumping=14, Tumbling=14),
    )
    pole, size, run_up = (parse_length(str(given[key])) for key in ("pole_ft", "size_ft", "run_ft"))
    plan = {"hurdle": Hurdle(given["kind"]), "size": size, "pole": pole, "run": run_up}
    campaign = play(campaign_of(hero), vault, lambda _: 1, character_id="hero", **plan)
    rolled = [roll.why for roll in last_entry(campaign).rolls]
    return {"needs_check": "Jumping" in rolled, "may_land_upright": "Landing upright" in rolled}
