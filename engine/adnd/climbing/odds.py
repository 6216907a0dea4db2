"""Who gets up, if mountaineers try until one has led and then everyone else tries."""

from itertools import accumulate
from math import prod
from operator import mul

from msgspec import Struct
from msgspec.structs import replace

from engine.adnd.checks import rules as checks
from engine.adnd.climbing.party import ClimbRow, Stage, leaders
from engine.core.dice import D100
from engine.core.phrases import listed, percent
from engine.state.climbing import Attempt, Cliff

_MOST_NAMED = 3
_SUCCESS = [checks.chance(D100, needs) for needs in range(101)]


class PartyOdds(Struct, frozen=True):
    """`each` is by character id. A passenger shares the carrier's chance."""

    everyone: float
    each: dict[str, float]
    led: float


def chance_now(row: ClimbRow) -> float:
    """The chance to be up after one more check, if one is allowed."""
    stage = row.stage
    if stage is Stage.READY:
        return _SUCCESS[row.assessment.chance]
    return float(stage is Stage.UP)


def _having_failed(row: ClimbRow) -> ClimbRow:
    chance = row.assessment.chance
    return replace(row, climber=replace(row.climber, attempt=Attempt(chance, chance, 100, False)))


def party_odds(rows: list[ClimbRow]) -> PartyOdds:
    trying = leaders(rows)
    tried = {row.id for row in trying}
    rest = [row for row in rows if row.id not in tried and not row.carrier]
    free = [chance_now(row) for row in rest]
    roped = [chance_now(row.with_rope()) for row in rest] if trying else free

    # For each mountaineer: leading, following without a try, and following after a failed try.
    lead = [chance_now(row) for row in trying]
    follow = [chance_now(row.with_rope()) for row in trying]
    retry = [chance_now(_having_failed(row).with_rope()) for row in trying]
    all_failed = list(accumulate((1 - chance for chance in lead), mul, initial=1.0))
    unled = all_failed[-1]
    all_retried = list(accumulate(retry, mul, initial=1.0))
    all_follow = list(accumulate(reversed(follow), mul, initial=1.0))[::-1]

    each = {
        row.id: unled * alone + (1 - unled) * on_rope
        for row, alone, on_rope in zip(rest, free, roped, strict=True)
    }
    mountaineers_up = 0.0 if trying else 1.0
    for index, row in enumerate(trying):
        leads = all_failed[index] * lead[index]
        mountaineers_up += leads * all_retried[index] * all_follow[index + 1]
        earlier, later = 1 - all_failed[index], all_failed[index + 1] - unled
        each[row.id] = leads + earlier * follow[index] + later * retry[index]
    each |= {row.id: each.get(row.carrier.id, 0.0) for row in rows if row.carrier}
    return PartyOdds(mountaineers_up * prod(roped), each, 1 - unled)


def verdict(cliff: Cliff, rows: list[ClimbRow], odds: PartyOdds) -> tuple[str, str]:
    """The answer, and what it rests on."""
    if not rows:
        return "Nobody is climbing", ""
    if all(row.stage in (Stage.UP, Stage.CARRIED) for row in rows):
        return "Everyone is up", ""
    answer, plan = f"Everyone gets up: {percent(odds.everyone)}", "One check each."
    if stuck := [row.character.name for row in rows if not odds.each[row.id]]:
        who = "nobody can" if len(stuck) == len(rows) else f"{listed(stuck, _MOST_NAMED)} cannot"
        answer, plan = "Not everyone can get up", f"As things stand, {who}."
    elif cliff.rope_fixed:
        plan = "The rope is fixed."
    elif first := next(iter(leaders(rows)), None):
        plan = f"{first.character.name} leads, and the rest follow on the rope."
    if not (cliff.rope_fixed or odds.led):
        roped = party_odds([row.with_rope() for row in rows]).everyone
        if roped > odds.everyone:
            plan += f" With a rope fixed, everyone: {percent(roped)}."
    return answer, plan
