"""Who gets up, if mountaineers try until one has led and then everyone else tries."""

from itertools import accumulate
from math import prod
from operator import mul

from msgspec import Struct
from msgspec.structs import replace

from engine.adnd.checks import rules as checks
from engine.adnd.climbing.party import ClimbRow, Stage, leaders
from engine.core.dice import D100
from engine.state.climbing import Attempt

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
    roped = [chance_now(row.once_led()) for row in rest] if trying else free

    # For each mountaineer: leading, following without a try, and following after a failed try.
    lead = [chance_now(row) for row in trying]
    follow = [chance_now(row.once_led()) for row in trying]
    retry = [chance_now(_having_failed(row).once_led()) for row in trying]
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
