"""Who stands, and who attacks whom."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from engine.party.game import Status
from engine.party.health import status
from engine.state.campaign import Campaign
from engine.state.fight import Fighter


def statuses(campaign: Campaign) -> dict[str, Status]:
    """The status of every fighter who has not fled."""
    fighters = campaign.fight.fighters
    return {
        f.id: status(campaign.character(f.id), campaign.settings) for f in fighters if not f.fled
    }


def keeps_target(fighter: Fighter, present: Mapping[str, Status]) -> bool:
    state = present.get(fighter.target or "")
    return state is Status.CONSCIOUS or (state is Status.UNCONSCIOUS and fighter.finishing)


def choose_targets(fighters: Sequence[Fighter], present: Mapping[str, Status]) -> dict[str, str]:
    """The target of everyone who attacks, in the fighters' order.

    A fighter keeps a target that stands. The rest choose in order: the standing foe with the
    fewest attackers, the first on a tie.
    """
    standing = [f for f in fighters if present.get(f.id) is Status.CONSCIOUS]
    attackers = [fighter for fighter in standing if not fighter.holds]
    kept = {f.id: f.target for f in attackers if f.target and keeps_target(f, present)}
    attacked = Counter(kept.values())
    queues: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
    for order, fighter in enumerate(standing):
        heapq.heappush(queues[fighter.side], (attacked[fighter.id], order, fighter.id))
    chosen = {}
    for fighter in attackers:
        if fighter.id in kept:
            chosen[fighter.id] = kept[fighter.id]
        elif foes := [queue for side, queue in queues.items() if side != fighter.side]:
            queue = min(foes)
            count, order, chosen[fighter.id] = queue[0]
            heapq.heapreplace(queue, (count + 1, order, chosen[fighter.id]))
    return chosen


def standing_sides(fighters: Sequence[Fighter], present: Mapping[str, Status]) -> Counter[str]:
    return Counter(f.side for f in fighters if present.get(f.id) is Status.CONSCIOUS)
