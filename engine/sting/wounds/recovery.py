"""Rest and healing."""

from engine.core.breakdown import Breakdown, Origin, Rule, Term
from engine.party.game import Status
from engine.party.pools import raised
from engine.state.character import Character, Pool
from engine.state.settings import Settings
from engine.sting.wounds.rules import status, with_statistic, with_statistics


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


def rested(character: Character, days: int, settings: Settings, in_bed: bool) -> Character:
    """Sting knows one kind of rest, so a bed adds nothing."""
    if status(character) is Status.DEAD:
        return character
    if settings.rest_heals_each_statistic:
        return with_statistics(character, [p and raised(p, days) for p in character.statistics])
    return healed(character, days)


def days_to_recover(character: Character, settings: Settings, in_bed: bool) -> int:
    lost = [pool.lost for pool in character.statistics if pool]
    return max(lost, default=0) if settings.rest_heals_each_statistic else sum(lost)


def working(character: Character, settings: Settings) -> Breakdown:
    pools = zip(settings.statistic_names, character.statistics, strict=True)
    terms = tuple(Term(f"Lost from {name}", p.lost, Origin.SHEET) for name, p in pools if p)
    where = "of each statistic" if settings.rest_heals_each_statistic else "in all"
    return Breakdown("Points lost", terms, Rule.REST, f"A day of rest heals 1 point {where}.")


def revived(character: Character) -> Character:
    """Back on their feet: every statistic under 1 becomes 1."""
    pools = [p and Pool(max(p.current, 1), max(p.maximum, 1)) for p in character.statistics]
    return with_statistics(character, pools)
