"""Format 1's journal had topics and names. Format 2's has events and ids."""

import re
from typing import Any

# Format 1 said what happened in a fight only in its words.
_FIGHT_EVENTS = {
    "arrival": r".* joins? the fight\.",
    "round": r"Round \d+\.",
    "fight_end": r"The fight ends after .*",
    "blow": r".* hits .*: (?:a wound of \d+|absorbed)\.",
    "attack": r".*, -?\d+ to -?\d+\.|.* strikes the unconscious .*",
}
_FIGHT_EVENT = "|".join(f"(?P<{kind}>{words})" for kind, words in _FIGHT_EVENTS.items())


def upgrade_journal(file: dict[str, Any]) -> None:
    """What format 1 kept from the players, going by names, each entry now keeps by itself."""
    sheets = {sheet["id"]: sheet for sheet in file.get("characters", ())}
    fighters = [f for f in file.get("fight", {}).get("fighters", ()) if f["id"] in sheets]
    fighting = [sheets[fighter["id"]] for fighter in fighters]
    ids = {sheet["name"]: sheet["id"] for sheet in (*sheets.values(), *fighting)}
    hidden = {sheets[f["id"]]["name"]: f["id"] for f in fighters if f.get("hidden")}
    foes = {sheet["name"] for sheet in fighting if sheet.get("kind", "player") != "player"}
    for page in file.get("journal", {}).get("pages", ()):
        for entry in page:
            topic = entry["kind"] = entry.pop("topic")
            if topic == "melee":
                found = re.fullmatch(_FIGHT_EVENT, entry["text"])
                entry["kind"] = found.lastgroup if found else "fight"
            if names := entry.get("about"):
                # Someone who has gone keeps their place, with their name for an id.
                entry["about"] = [ids.get(name, name[:64]) for name in names]
                if unseen := [hidden[name] for name in names if name in hidden]:
                    entry["hidden_with"] = unseen
                if topic in ("wound", "time") and not foes.isdisjoint(names):
                    entry["secret"] = True
    for wound in file.get("wounds", ()):
        if wound["cause"] in ids:
            wound["by"] = ids[wound["cause"]]
