"""Who stands, and who attacks whom."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine.party.game import Status
from engine.party.health import status
from engine.state.campaign import Campaign
from engine.state.fight import Fight, Fighter


def statuses(campaign: Campaign) -> dict[str, Status]:
    """The status of every fighter who has not fled."""
    fighters = campaign.fight.fighters
    return {
        f.id: status(campaign.character(f.id), campaign.settings) for f in fighters if not f.fled
    }


def keeps_target(fighter: Fighter, present: Mapping[str, Status]) -> bool:
    state = present.get(fighter.target or "")
    return state is Status.CONSCIOUS or (state is Status.UNCONSCIOUS and fighter.finishing)


def has_only_a_suggestion(fight: Fight, fighter: Fighter, present: Mapping[str, Status]) -> bool:
    """A suggestion becomes the fighter's own once they throw a die."""
    if not keeps_target(fighter, present):
        return True
    return fighter.suggested and all(die.roller != fighter.id for die in fight.dice)


def choose_targets(
    fighters: Sequence[Fighter], present: Mapping[str, Status], *, all_seen: bool = False
) -> dict[str, str]:
    """The target of everyone who attacks, in the fighters' order.

    A fighter keeps a target that stands. The rest choose in order: the standing foe with the
    fewest attackers, the first on a tie, and a hidden one only if no other stands.
    """
    standing = [f for f in fighters if present.get(f.id) is Status.CONSCIOUS]
    attackers = [fighter for fighter in standing if not fighter.holds]
    kept = {f.id: f.target for f in attackers if f.target and keeps_target(f, present)}
    attacked = Counter(kept.values())
    queues: dict[str, list[tuple[bool, int, int, str]]] = defaultdict(list)
    for order, fighter in enumerate(standing):
        unseen = fighter.hidden and not all_seen
        heapq.heappush(queues[fighter.side], (unseen, attacked[fighter.id], order, fighter.id))
    chosen = {}
    for fighter in attackers:
        if fighter.id in kept:
            chosen[fighter.id] = kept[fighter.id]
        elif foes := [queue for side, queue in queues.items() if side != fighter.side]:
            queue = min(foes)
            unseen, count, order, chosen[fighter.id] = queue[0]
            heapq.heapreplace(queue, (unseen, count + 1, order, chosen[fighter.id]))
    return chosen


def aimed(campaign: Campaign) -> Campaign:
    """With every suggested target written down."""
    fight, present = campaign.fight, statuses(campaign)
    targets = choose_targets(fight.fighters, present)
    fighters = [
        fighter
        if fighter.target == (target := targets.get(fighter.id))
        else replace(fighter, target=target, suggested=target is not None, finishing=False)
        for fighter in fight.fighters
    ]
    return replace(campaign, fight=replace(fight, fighters=tuple(fighters)))


def is_decided(fight: Fight, present: Mapping[str, Status]) -> bool:
    """Whether the round is played out, a side is beaten, and one at most still stands."""
    sides = standing_sides(fight.fighters, present)
    beaten = any(fighter.side not in sides for fighter in fight.fighters)
    return beaten and len(sides) <= 1 and not fight.mid_round


def standing_sides(fighters: Sequence[Fighter], present: Mapping[str, Status]) -> Counter[str]:
    return Counter(f.side for f in fighters if present.get(f.id) is Status.CONSCIOUS)
