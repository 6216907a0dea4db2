"""Format 1's fight was Sting's alone, and kept conditions that now stay on the sheet."""

from typing import Any
from zlib import crc32

_DISTANCES = {2: "near", 4: "far"}
_USUAL_RANGE_DICE = 3


def upgrade_fight(file: dict[str, Any]) -> None:
    """A blow that had been won needs no contest, so it lands as it is."""
    sheets = {sheet["id"]: sheet for sheet in file.get("characters", ())}
    fight = file.get("fight", {})
    placed = list(fight.get("fighters", ()))
    for fighter in placed:
        # With a seed from the start, undoing the first round does not change its dice.
        fighter["seed"] = crc32(f"{fighter['id']} {file.get('name')}".encode()) + 1
        if conditions := fighter.pop("conditions", None):
            sheets.get(fighter["id"], {})["conditions"] = conditions
    if placed:
        fight["rules"] = "sting"
    sting = {key: fight.pop(key) for key in ("blows", "automatic_choice") if key in fight}
    if fight.get("mid_round"):
        sting["struck"] = True
    if sting:
        fight["sting"] = sting
    for encounter in file.get("encounters", ()):
        placed += encounter.get("groups", ())
        if fight.get("name") == encounter["name"]:
            fight["encounters"] = [encounter["id"]]
    for each in placed:
        if "range_dice" in each:
            dice = each.pop("range_dice")
            if dice != _USUAL_RANGE_DICE:
                each["distance"] = _DISTANCES.get(dice, dice)
