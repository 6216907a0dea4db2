"""What would help a climber most."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.adnd.climbing.rules import Profile, Wall, assess
from engine.state.character import Armour, Encumbrance
from engine.state.settings import Settings

POOR_CHANCE = 50


def _changes(profile: Profile) -> Iterator[tuple[str, Profile]]:
    yield "a rope", replace(profile, on_rope=True)
    yield "armour off", replace(profile, armour=Armour.NONE)
    yield "climbing gear", replace(profile, gear=True)
    unloaded = replace(profile, encumbrance=Encumbrance.NONE, carrying=False)
    yield "no passenger" if profile.carrying else "no load", unloaded
    yield "healing", replace(profile, lost=0.0)


@lru_cache(maxsize=1024)
def what_would_help(profile: Profile, wall: Wall, settings: Settings) -> Sequence[str]:
    """Such as `a rope +55`, best first. Empty for one who is allowed and has an even chance."""
    now = assess(profile, wall, settings)
    if not now.barred and now.chance >= POOR_CHANCE:
        return []
    tried = [(name, assess(other, wall, settings)) for name, other in _changes(profile)]
    gains = [(then.working.total - now.working.total, name, then) for name, then in tried]
    gains.sort(key=lambda gain: -gain[0])
    allowing = [
        f"{name} {gain:+}" if gain else name
        for gain, name, then in gains
        if now.barred and not then.barred
    ]
    if now.barred and not allowing:
        return ["being carried"]
    return allowing + [
        f"{name} {gain:+}"
        for gain, name, then in gains
        if gain > 0 and bool(then.barred) == bool(now.barred)
    ]
