"""Who fights whom in a round of melee, and with which dice."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from engine.breakdown import Breakdown, Origin, Rule, Term
from engine.dice import Dice, d6, parse_dice
from engine.rules.contest import PLAYER_DICE
from engine.rules.equipment import armour_dice, defence_dice, wielded
from engine.rules.wounds import Status, status
from engine.state.campaign import Campaign
from engine.state.character import Character, Kind
from engine.state.fight import Blow, Fighter

RANGES = {2: "Near", 3: "Medium", 4: "Far"}


def fight_dice(character: Character) -> Dice:
    """The dice of the round, with the weapon's skill as their bonus. An arrow is a skill test."""
    weapon = wielded(character)
    return d6(PLAYER_DICE if weapon.ranged else character.fight_dice, weapon.skill)


def skill_working(character: Character) -> Breakdown:
    weapon = wielded(character)
    terms = (Term(f"{weapon.name} skill", weapon.skill, Origin.SHEET),)
    note = f"Added to {fight_dice(character).bare} each round."
    return Breakdown("Bonus", terms, Rule.MELEE, note)


def modified_dice(character: Character, fighter: Fighter) -> Dice:
    return fight_dice(character) + Dice((), fighter.modifier)


def opposing_dice(campaign: Campaign, attacker: Fighter, target: Fighter) -> Dice | None:
    """What the attacker has to beat. None against the unconscious, who are simply hit."""
    defender = campaign.character(target.id)
    if status(defender) is not Status.CONSCIOUS:
        return None
    if wielded(campaign.character(attacker.id)).ranged:
        return d6(attacker.range_dice)
    return modified_dice(defender, target)


def blow(attacker: Character, defender: Character) -> Blow:
    """The unconscious count their armour but no shield."""
    weapon = wielded(attacker)
    return Blow(
        attacker=attacker.id,
        defender=defender.id,
        weapon=weapon.name,
        damage=weapon.damage,
        armour=str(armour_dice(defender)),
        shield=defender.shield and status(defender) is Status.CONSCIOUS,
    )


def blow_defence(blow: Blow) -> Dice:
    return defence_dice(parse_dice(blow.armour), blow.shield)


def statuses(campaign: Campaign) -> dict[str, Status]:
    """The status of every fighter who has not fled."""
    fighters = campaign.fight.fighters
    return {f.id: status(campaign.character(f.id)) for f in fighters if not f.fled}


def keeps_target(fighter: Fighter, present: Mapping[str, Status]) -> bool:
    state = present.get(fighter.target or "")
    return state is Status.CONSCIOUS or (state is Status.UNCONSCIOUS and fighter.finishing)


def targets(fighters: Sequence[Fighter], present: Mapping[str, Status]) -> dict[str, str]:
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


def chooses_automatically(campaign: Campaign, character: Character) -> bool:
    """A player always chooses; the GM says how it goes for the rest."""
    if character.kind is Kind.PLAYER:
        return False
    if character.chooses_wounds is not None:
        return not character.chooses_wounds
    return campaign.fight.automatic_choice
