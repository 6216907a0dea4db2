"""The same odds from other libraries, written apart from the engine: icepool and d20."""

from functools import cache, partial
from itertools import pairwise

import d20
import icepool

from engine.core.dice import D20, Dice

DOWN = (-1, -1, -1)


def die(dice):
    return sum((icepool.d(sides) for sides in dice.sides), icepool.Die([dice.bonus]))


def icepool_wounds(attacker, defender):
    defence = die(defender.defence).clip(0, None)
    return (die(attacker.damage) - defence).clip(0, None)


def _wounded(state, wound):
    low, middle, high = state
    if wound > high or (wound == high and not middle):
        return DOWN
    return tuple(sorted((low, middle, high - wound)))


def _hits_to_drop(values, wound):
    """Each count of wounds, with the chance that it is the one that drops the fighter.

    Sorted statistics, one state for all who are down and each state's step worked out once make
    this several times quicker than icepool's own `map_and_time`.
    """
    wound = wound.reroll([0], depth="inf").clip(None, max(values) + 1).simplify()
    step = cache(lambda state: wound.map(lambda points: _wounded(state, points)))
    state, down = icepool.Die([tuple(sorted(values))]), [0.0]
    while 1 - down[-1] > 1e-15:
        state = state.map(step, star=False)
        down.append(state.quantity(DOWN) / state.denominator())
    return list(enumerate((after - before for before, after in pairwise(down)), 1))


def icepool_duel(first, second):
    """The chance that the first of two melee fighters wins: hits to drop each, then the race."""
    lead = die(first.dice) - die(second.dice)
    given, taken = icepool_wounds(first, second), icepool_wounds(second, first)
    gives = float(lead.probability(">", 0) * given.probability(">", 0))
    takes = float(lead.probability("<", 0) * taken.probability(">", 0))
    share = gives / (gives + takes)

    # In floats, since exact fractions would only slow the peer down.
    @cache
    def race(to_give, to_take):
        if not to_give or not to_take:
            return float(not to_give)
        return share * race(to_give - 1, to_take) + (1 - share) * race(to_give, to_take - 1)

    to_give, to_take = _hits_to_drop(second.values, given), _hits_to_drop(first.values, taken)
    return sum(p * q * race(give, take) for give, p in to_give for take, q in to_take)


def _thrower(roller, dice):
    if not dice.sides:
        return lambda: dice.bonus
    tree = roller.parse(str(dice))
    return lambda: roller.roll(tree).total


def d20_wins(lineup, side, fights):
    """The share of fights that a side wins. Dice are parsed once, and rolled only when needed."""
    everyone, thrower = lineup.combatants, partial(_thrower, d20.Roller())
    throws = [
        [dice and thrower(dice) for dice in (c.dice, c.range_dice, c.damage, c.defence)]
        for c in everyone
    ]
    sides = [c.side for c in everyone]
    won = sum(_fight(everyone, sides, *zip(*throws, strict=True)) == {side} for _ in range(fights))
    return won / fights


def _fight(everyone, sides, fight_dice, range_dice, damage, defence):
    values = [sorted(c.values) for c in everyone]
    standing, targets = list(range(len(everyone))), {}
    while len(left := {sides[i] for i in standing}) > 1:
        attackers = dict.fromkeys(standing, 0)
        targets = {i: t for i, t in targets.items() if i in attackers and t in attackers}
        for target in targets.values():
            attackers[target] += 1
        for i in standing:
            if i not in targets:
                foes = (foe for foe in standing if sides[foe] != sides[i])
                targets[i] = min(foes, key=attackers.get)
                attackers[targets[i]] += 1
        totals = {i: fight_dice[i]() for i in standing}
        for i in standing:
            target = targets[i]
            opposing = range_dice[i]() if range_dice[i] else totals[target]
            if totals[i] > opposing and values[target][0] >= 0:
                wound = damage[i]() - defence[target]()
                if wound > 0:
                    values[target] = _wounded(values[target], wound)
        standing = [i for i in standing if values[i][0] >= 0]
    return left


def d20_adnd_wins(lineup, side, fights):
    """The same for AD&D, with initiative by side and fighters whose rounds are all alike."""
    everyone, thrower = lineup.combatants, partial(_thrower, d20.Roller())
    blows = [
        [(b.thac0, (thrower(b.damage), thrower(b.large_damage)), b.bonus) for b in c.cycle[0]]
        for c in everyone
    ]
    hit_points = [thrower(c.hit_points) for c in everyone]
    figures = [
        [c.side for c in everyone],
        [c.armour_class for c in everyone],
        [c.large for c in everyone],
    ]
    throws = thrower(D20), thrower(Dice((10,)))
    won = sum(_adnd_fight(*figures, hit_points, blows, *throws) == {side} for _ in range(fights))
    return won / fights


def _adnd_fight(sides, armour, large, hit_points, blows, attack_roll, initiative_roll):
    points, targets = {i: max(1, roll()) for i, roll in enumerate(hit_points)}, {}
    attackers = dict.fromkeys(points, 0)

    def target_of(i):
        if targets.get(i) not in points:
            foes = (foe for foe in points if sides[foe] != sides[i])
            if (chosen := min(foes, key=attackers.get, default=None)) is None:
                return None
            targets[i] = chosen
            attackers[chosen] += i in points
        return targets[i]

    while len(left := {sides[i] for i in points}) > 1:
        for i in points:
            target_of(i)
        counts = {side: initiative_roll() for side in left}
        for count in sorted(set(counts.values())):
            for i in [i for i in points if counts[sides[i]] == count]:
                for thac0, damage_roll, bonus in blows[i]:
                    if (target := target_of(i)) is None:
                        break
                    roll = attack_roll()
                    if roll == 20 or (roll > 1 and roll >= thac0 - armour[target]):
                        points[target] -= max(1, damage_roll[large[target]]() + bonus)
                        if points[target] <= 0:
                            del points[target]
                            attackers[targets[target]] -= 1
    return left
