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
    ids = {sheet["name"]: sheet["id"] for sheet in sheets.values()}
    fighters = file.get("fight", {}).get("fighters", ())
    hidden = {fighter["id"] for fighter in fighters if fighter.get("hidden")}
    foes = {f["id"] for f in fighters if sheets.get(f["id"], {}).get("kind", "player") != "player"}
    for page in file.get("journal", {}).get("pages", ()):
        for entry in page:
            topic = entry["kind"] = entry.pop("topic")
            if topic == "melee":
                found = re.fullmatch(_FIGHT_EVENT, entry["text"])
                entry["kind"] = found.lastgroup if found else "fight"
            if about := [ids[name] for name in entry.pop("about", ()) if name in ids]:
                entry["about"] = about
                if unseen := [each for each in about if each in hidden]:
                    entry["hidden_with"] = unseen
                if topic in ("wound", "time") and not foes.isdisjoint(about):
                    entry["secret"] = True
    for wound in file.get("wounds", ()):
        if wound["cause"] in ids:
            wound["by"] = ids[wound["cause"]]
