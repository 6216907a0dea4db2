"""Reading who is to join a fight."""

import re
from collections.abc import Callable

from engine.core.errors import Invalid
from engine.core.phrases import listed, parse_whole, quoted
from engine.party.roster import named
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.fight import MAX_FIGHTERS

_PLURAL_ENDINGS = (
    ("$", ""),
    ("s$", ""),
    ("es$", ""),
    ("ves$", "f"),
    ("ies$", "y"),
    ("men$", "man"),
)


def parse_arrivals(campaign: Campaign, text: str) -> tuple[Character, int]:
    """Read `4 bandits`, `wolf x3`, `2 b` or `Brann`: who, and how many."""
    tidy = " ".join(text.casefold().split())
    exact = named(campaign, tidy)
    if exact and not exact.copy_of:
        return exact, 1
    match = re.fullmatch(r"(?:add )?(?:(\d+) ?(?:[x×] )?)?(.*?)(?: [x×]? ?(\d+))?", tidy)
    assert match is not None
    count, name = parse_whole(match[1] or match[3] or "1", 1, MAX_FIGHTERS), match[2]
    able = [c for c in campaign.characters if c.is_template or (count == 1 and not c.copy_of)]
    singulars = {re.sub(*ending, name) for ending in _PLURAL_ENDINGS}
    tests: tuple[Callable[[str], bool], ...] = (
        singulars.__contains__,
        lambda other: other.startswith(name),
        lambda other: any(f" {singular} " in f" {other} " for singular in singulars),
        lambda other: name in other,
    )
    for fits in tests:
        found = [character for character in able if name and fits(character.name.casefold())]
        found = [c for c in found if c.id not in campaign.fight.by_id] or found
        if len(found) == 1:
            return found[0], count
        if found:
            raise Invalid(f"Which one? That fits {listed(c.name for c in found[:6])}.")
    where = "in the bestiary" if count > 1 else "on the roster"
    raise Invalid(f"Nobody {where} is called {quoted(name)}. Add them on the Character tab.")
