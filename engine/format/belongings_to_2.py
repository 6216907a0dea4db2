"""Format 1 listed finished projects on a sheet. Format 2 has items, and a load that they make."""

from collections import Counter
from typing import Any

from engine.core.book import book_table

_weights = book_table("weights", dict[str, dict[str, Any]])


def upgrade_belongings(file: dict[str, Any]) -> None:
    sheets = [*file.get("characters", ()), *file.get("exported_characters", ())]
    for sheet in sheets:
        if sheet.get("encumbrance") == "none":
            del sheet["encumbrance"]
    finished = Counter(
        (
            project.get("crafter") or project.get("patron"),
            project["name"],
            project.get("price_cp", 0),
            "Repaired" if project.get("job") == "repair" else "",
        )
        for project in file.get("projects", ())
        if project.get("state") == "done"
    )
    owners = {sheet["id"]: sheet for sheet in sheets}
    for (owner, name, price, note), count in finished.items():
        if holder := owners.get(owner):
            # With an item the encumbrance would begin to follow the load, and so might change.
            holder.setdefault("encumbrance", "none")
        else:
            holder = file.setdefault("stash", {})
        weight = _weights()["items"].get(name)
        item = {"name": name, "count": count, "weight_lb": weight, "value_cp": price, "note": note}
        holder.setdefault("items", []).append(item)
