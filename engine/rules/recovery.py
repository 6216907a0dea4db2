"""Rest and healing."""

from msgspec.structs import replace

from engine.breakdown import Breakdown, Origin, Rule, Term
from engine.rules.wounds import Status, status, with_statistic, with_statistics
from engine.state.character import Character, Pool
from engine.state.settings import Settings


def raised(pool: Pool, points: int) -> Pool:
    return Pool(min(pool.maximum, pool.current + points), pool.maximum)


def next_to_heal(character: Character) -> int | None:
    """The player's choice while it is hurt, then the lowest hurt statistic."""
    hurt = {index: p.current for index, p in enumerate(character.statistics) if p and p.lost}
    if character.heals_first in hurt:
        return character.heals_first
    return min(hurt, key=hurt.__getitem__, default=None)


def healed(character: Character, points: int) -> Character:
    """With points given back one at a time, each where a day of rest would put it."""
    for _ in range(points):
        statistic = next_to_heal(character)
        if statistic is None or (pool := character.statistics[statistic]) is None:
            break
        character = with_statistic(character, statistic, raised(pool, 1))
    return character


def rested(character: Character, days: int, settings: Settings) -> Character:
    dead = status(character) is Status.DEAD
    # A death by Sting's rules is out of sight, and of no effect, in a campaign without them.
    if character.hit_points and not (dead and settings.sting):
        character = replace(character, hit_points=raised(character.hit_points, days))
    if dead:
        return character
    if settings.rest_heals_each_statistic:
        return with_statistics(character, [p and raised(p, days) for p in character.statistics])
    return healed(character, days)


def days_to_recover(character: Character, settings: Settings) -> int | None:
    """Days of rest until nothing in view is hurt. None for the dead."""
    if settings.sting and status(character) is Status.DEAD:
        return None
    lost = [pool.lost for pool in character.statistics if pool and settings.sting]
    days = max(lost, default=0) if settings.rest_heals_each_statistic else sum(lost)
    return max(days, character.hit_points.lost if character.hit_points and settings.adnd else 0)


def working(character: Character, settings: Settings) -> Breakdown:
    pools = zip(settings.statistic_names, character.statistics, strict=True)
    terms = tuple(Term(f"Lost from {name}", p.lost, Origin.SHEET) for name, p in pools if p)
    where = "of each statistic" if settings.rest_heals_each_statistic else "in all"
    return Breakdown("Points lost", terms, Rule.REST, f"A day of rest heals 1 point {where}.")


def days_to_wake(character: Character, settings: Settings) -> int | None:
    """0 for the conscious and None for the dead."""
    if status(character) is Status.DEAD:
        return None
    days = 0
    while status(character) is not Status.CONSCIOUS:
        character, days = rested(character, 1, settings), days + 1
        if status(character) is Status.DEAD:
            return None
    return days


def revived(character: Character) -> Character:
    """Back on their feet: every statistic under 1 becomes 1."""
    pools = [p and Pool(max(p.current, 1), max(p.maximum, 1)) for p in character.statistics]
    return with_statistics(character, pools)
