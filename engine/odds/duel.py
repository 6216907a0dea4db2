"""The exact odds of one fighter against another: a round, a blow, and a fight to the finish."""

from functools import lru_cache
from math import prod

import numpy as np
from msgspec import Struct

from engine.dice import Dice
from engine.odds.arrays import Array, after_automatic_choice, chances
from engine.odds.lineup import Combatant, TooLarge
from engine.rules.contest import Outcome, beats, contest_odds
from engine.rules.wounds import Values, is_conscious, wound_after_defence

_USUAL_STATISTIC = 12
_MOST_KEYS = 10_000_000
_MOST_MOVES = 1_000_000
_MOST_LOOK_UPS = 300_000_000
# About the rounding error of a float near 1.
_NEGLIGIBLE = 1e-15
_TOO_LARGE = "These statistics are too large to work a duel out exactly."


class Attack(Struct, frozen=True):
    """`wounds[n]` is the chance that a blow, once won, is a wound of n."""

    wins: float
    ties: float
    wounds: tuple[float, ...]
    mean_wound: float

    @property
    def draws_blood(self) -> float:
        """The chance of a wound in one round."""
        return self.wins * (1 - self.wounds[0])


class Duel(Struct, frozen=True):
    """Who is left standing. Both can drop only if one shoots."""

    first: float
    second: float
    neither: float = 0.0
    stalemate: float = 0.0


@lru_cache(maxsize=256)
def _wound_chances(damage: Dice, defence: Dice) -> Array:
    (blows, blow_shares), (guards, guard_shares) = chances(damage), chances(defence)
    wounds: Array = wound_after_defence(blows[:, None], guards)
    shares = np.bincount(wounds.ravel(), np.outer(blow_shares, guard_shares).ravel())
    return shares / shares.sum()


@lru_cache(maxsize=256)
def _blow(damage: Dice, defence: Dice) -> tuple[tuple[float, ...], float]:
    shares = _wound_chances(damage, defence)
    return tuple(shares.tolist()), float(shares @ np.arange(shares.size))


def attack(attacker: Combatant, defender: Combatant) -> Attack:
    blow = _blow(attacker.damage, defender.defence)
    if not defender.stands:
        return Attack(1.0, 0.0, *blow)
    odds = contest_odds(attacker.dice, attacker.range_dice or defender.dice)
    return Attack(odds[Outcome.SUCCESS], odds[Outcome.TIE], *blow)


def duel(first: Combatant, second: Combatant) -> Duel:
    """Two who stand fight each other alone, with the automatic choice of statistic."""
    given = _wound_chances(first.damage, second.defence)
    taken = _wound_chances(second.damage, first.defence)
    (ours, our_shares), (theirs, their_shares) = chances(first.dice), chances(second.dice)
    rolls = np.outer(our_shares, their_shares)
    hurts = _hits(first, ours, theirs) * given[1:].sum()
    is_hurt = _hits(second, theirs, ours).T * taken[1:].sum()
    # Rounds in which nobody is wounded change nothing, so they are left out.
    steps = [
        float((rolls * step).sum())
        for step in (hurts * (1 - is_hurt), (1 - hurts) * is_hurt, hurts * is_hurt)
    ]
    gives, takes, both = steps
    if not gives + both or not takes + both:
        return Duel(float(gives > 0), float(takes > 0), stalemate=float(not gives + takes))
    return _race(
        _standing_after(first.values, taken),
        _standing_after(second.values, given),
        *(step / sum(steps) for step in steps),
    )


def _hits(attacker: Combatant, own: Array, opposing: Array) -> Array:
    """The chance of a blow, for each of one's own totals (rows) and each of the other's."""
    if attacker.holds:
        return np.zeros((1, 1))
    if attacker.range_dice is None:
        return beats(own[:, None], opposing)
    distances, shares = chances(attacker.range_dice)
    return (beats(own[:, None], distances) @ shares)[:, None]


def _standing_after(values: Values, wounds: Array) -> Array:
    """The chance to be standing still after 0, 1, 2... wounds. It ends with a 0."""
    # No statistic can bear more than the highest, so larger wounds only ever drop.
    shares = (wounds[1:] / wounds[1:].sum())[: max(values)]
    # Heavy wounds reach every state in fewer waves, and one table then serves any weapon.
    heaviest = max(shares.size, min(max(values), _USUAL_STATISTIC))
    moves = np.ascontiguousarray(_moves(tuple(sorted(values)), heaviest)[:, : shares.size].T)
    # State 0 is down, and state 1 the start.
    standing = np.ones(moves.shape[1] + 1)
    standing[0] = 0
    found, stands = [1.0], standing[1:]
    while found[-1] > _NEGLIGIBLE:
        if len(found) * moves.size > _MOST_LOOK_UPS:
            raise TooLarge(_TOO_LARGE)
        shares.dot(standing.take(moves), stands)
        found.append(stands.item(0))
    return np.array([*found[:-1], 0])


def _keys(values: Array, spans: tuple[int, ...]) -> Array:
    """One number for each set of statistics, in whatever order, and 0 for all who are down."""
    first, second, third = values
    low = np.minimum(np.minimum(first, second), third)
    high = np.maximum(np.maximum(first, second), third)
    middle = first + second + third - low - high
    return ((low * spans[1] + middle) * spans[2] + high) * is_conscious(values)


@lru_cache(maxsize=8)
def _moves(values: tuple[int, ...], heaviest: int) -> Array:
    """For each state that a fighter can reach (rows), the state after each wound from 1 up."""
    spans = tuple(value + 1 for value in values)
    if prod(spans) > _MOST_KEYS:
        raise TooLarge(_TOO_LARGE)
    wounds = np.arange(1, heaviest + 1, dtype=np.int32)[None]
    numbers, known = np.zeros(prod(spans), np.int32), np.zeros(prod(spans), bool)
    known[0] = True
    # Wounds only lower statistics, so the start has the highest key.
    fresh, count, waves = np.array([known.size - 1]), 1, []
    while fresh.size:
        known[fresh], numbers[fresh] = True, np.arange(count, count + fresh.size)
        count += fresh.size
        if count * heaviest > _MOST_MOVES:
            raise TooLarge(_TOO_LARGE)
        before = np.array(np.unravel_index(fresh, spans), np.int32).repeat(heaviest, 1)
        after = after_automatic_choice(tuple(before), wounds.repeat(fresh.size, 0).ravel())
        waves.append(keys := _keys(after, spans))
        fresh = np.array(list(set(keys.compress(~known.take(keys)).tolist())))
    return numbers.take(np.concatenate(waves)).astype(np.intp).reshape(-1, heaviest)


def _race(first: Array, second: Array, gives: float, takes: float, both: float) -> Duel:
    """`first` and `second` come from `_standing_after`; the rest are the chances of each step."""
    rows, columns = first.size, second.size
    if rows * columns > _MOST_MOVES:
        raise TooLarge(_TOO_LARGE)
    # reach[i, j] is the chance of ever standing at i wounds taken and j given, if nobody dropped.
    run = gives ** np.arange(columns)
    next_row = takes * run
    next_row[1:] += both * run[:-1]
    reach = np.empty((rows, columns))
    reach[0] = run
    for row in range(1, rows):
        reach[row] = np.convolve(reach[row - 1], next_row)[:columns]
    reach = reach[:-1, :-1]
    first_drops, second_drops = first[:-1] - first[1:], second[:-1] - second[1:]
    return Duel(
        first=float((gives * first[:-1] + both * first[1:]) @ reach @ second_drops),
        second=float(first_drops @ reach @ (takes * second[:-1] + both * second[1:])),
        neither=float(both * first_drops @ reach @ second_drops),
    )
