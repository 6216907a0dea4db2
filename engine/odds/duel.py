"""The exact odds of one fighter against another: a round, a blow, and a fight to the finish."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from msgspec import Struct

from engine.dice import Dice
from engine.odds.arrays import Array, chances
from engine.odds.endurance import TOO_LARGE, standing_after
from engine.odds.lineup import Combatant, TooLarge
from engine.rules.contest import Outcome, beats, contest_odds
from engine.rules.wounds import wound_after_defence

_MOST_CELLS = 1_000_000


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
        standing_after(first.values, taken),
        standing_after(second.values, given),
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


def _reach(rows: int, columns: int, down: float, across: float, both: float) -> Array:
    """The chance that a walk from the corner, by steps of these chances, passes each cell."""
    if rows < columns:
        return _reach(columns, rows, across, down, both).T
    places = np.arange(columns)
    run = across**places
    # The zeros are for the negative places: no step goes back.
    onward = np.zeros(2 * columns)
    onward[:columns] = down * run
    onward[1:columns] += both * run[:-1]
    to_next_row = onward.take(places - places[:, None])
    reach = np.empty((rows, columns))
    reach[0] = run
    for above, row in pairwise(reach):
        above.dot(to_next_row, row)
    return reach


def _race(first: Array, second: Array, gives: float, takes: float, both: float) -> Duel:
    """`first` and `second` come from `standing_after`; the rest are the chances of each step."""
    if first.size * second.size > _MOST_CELLS:
        raise TooLarge(TOO_LARGE)
    # reach[i, j] is the chance of ever standing at i wounds taken and j given, if nobody dropped.
    reach = _reach(first.size - 1, second.size - 1, takes, gives, both)
    first_drops, second_drops = first[:-1] - first[1:], second[:-1] - second[1:]
    return Duel(
        first=float((gives * first[:-1] + both * first[1:]) @ reach @ second_drops),
        second=float(first_drops @ reach @ (takes * second[:-1] + both * second[1:])),
        neither=float(both * first_drops @ reach @ second_drops),
    )
