"""How a fight is likely to go, from playing it many times with dice of its own."""

from itertools import accumulate
from math import sqrt
from threading import Lock

import numpy as np
from msgspec import Struct

from engine.core.errors import Invalid
from engine.sting.melee.odds.arrays import Array, Cancelled, never
from engine.sting.melee.odds.battles import PART, Battles, dice_table
from engine.sting.melee.odds.duel import Duel, duel
from engine.sting.melee.odds.lineup import Lineup
from engine.sting.wounds.rules import is_alive, is_conscious, leaves_lasting_injury

FIGHTS = 20_000
# In fighter-rounds, which keeps the answer the same on any machine. About a second's work.
EFFORT = 30_000_000
_CELLS_AT_ONCE = 200_000
_Z_95 = 1.96


class Fate(Struct, frozen=True):
    """One fighter's chances by the end, and the points that it loses on average."""

    drops: float
    lasting_injury: float
    dies: float
    points_lost: float


class Forecast(Struct, frozen=True):
    """Counts of fights. `lengths[n]` were decided after n more rounds.

    In a stalemate nobody can wound any more; the unfinished were still going at the last round
    that is played. `exact` is there for a fight of two, and then gives the chances.
    """

    fights: int
    wins: dict[str, int]
    nobody: int
    stalemates: int
    unfinished: int
    lengths: tuple[int, ...]
    fates: tuple[Fate, ...]
    exact: Duel | None = None

    def chance(self, side: str) -> float:
        """That this side has someone standing, and no other has."""
        if self.exact and side in self.wins:
            return (self.exact.first, self.exact.second)[list(self.wins).index(side)]
        return self.wins.get(side, 0) / self.fights

    def margin(self, chance: float = 0.5) -> float:
        """The far end of Wilson's 95% interval, which is not 0 even if every fight went one way."""
        prior = _Z_95**2 / self.fights
        spread = sqrt(prior * chance * (1 - chance) + prior**2 / 4)
        return (spread + prior * abs(0.5 - chance)) / (1 + prior)

    def rounds_for(self, share: float) -> int | None:
        """The rounds within which this share of the decided fights end."""
        wanted = share * sum(self.lengths)
        ended = enumerate(accumulate(self.lengths))
        return next((rounds for rounds, count in ended if count and count >= wanted), None)


def forecast(
    lineup: Lineup,
    cancelled: Cancelled = never,
    *,
    fights: int = FIGHTS,
    effort: int = EFFORT,
    seed: int = 0,
) -> Forecast:
    """The same lineup gives the same answer. A large or long fight is played fewer times."""
    sides, size = lineup.sides, len(lineup.combatants)
    if len(sides) < 2:
        raise Invalid("A forecast needs two sides with someone standing.")
    dice = dice_table(lineup, seed)
    played = work = 0
    endings, fates = [], np.zeros((4, size))
    while played < fights and work < effort:
        battles = Battles(lineup, dice, min(fights - played, _CELLS_AT_ONCE // size), cancelled)
        battles.play(effort // 2)
        endings.append(_endings(battles))
        fates += _fates(lineup, battles)
        played, work = played + battles.count, work + battles.work
        # Or it would still be there while the next is built.
        del battles
    results, rounds = np.concatenate(endings, axis=1)
    *wins, nobody, stalemates, unfinished = np.bincount(results, minlength=len(sides) + 3).tolist()
    return Forecast(
        fights=played,
        wins=dict(zip(sides, wins, strict=True)),
        nobody=nobody,
        stalemates=stalemates,
        unfinished=unfinished,
        lengths=tuple(np.bincount(rounds[results <= len(sides)]).tolist()),
        fates=tuple(Fate(*fate) for fate in (fates / played).T.tolist()),
        exact=_as_duel(lineup, cancelled),
    )


def _endings(battles: Battles) -> Array:
    """Each copy's result and length. After the sides come nobody, stalemate and unfinished."""
    left = battles.standing[: battles.count] > 0
    sides, count = left.shape[1], left.sum(1)
    results = np.select(
        [count == 1, count == 0, battles.stalled[: battles.count]],
        [left.argmax(1), sides, sides + 1],
        sides + 2,
    )
    return results, battles.rounds[: battles.count]


def _fates(lineup: Lineup, battles: Battles) -> Array:
    """For each fighter, the sum over the copies of each figure of a Fate."""
    everyone = lineup.combatants
    before = np.array([c.values for c in everyone], np.int16).T[:, :, None]
    can_shrink = np.array([c.maxima for c in everyone]).T[:, :, None] > 0
    ends = battles.values.reshape(3, -1, len(everyone))[:, : battles.count]
    sums = np.zeros((4, len(everyone)))
    for part in np.array_split(ends, ends[0].size // PART + 1, axis=1):
        # Fighters by copies, because NumPy is quickest along the last axis.
        after: Array = np.ascontiguousarray(part.transpose(0, 2, 1))
        injured = (leaves_lasting_injury(after) & (after < before) & can_shrink).any(0)
        down, dead = np.logical_not(is_conscious(after)), np.logical_not(is_alive(after))
        sums += down.sum(1), injured.sum(1), dead.sum(1), (before - after).sum((0, 2))
    return sums


def _as_duel(lineup: Lineup, cancelled: Cancelled) -> Duel | None:
    standing = [c for c in lineup.combatants if c.stands]
    finishing = any(
        c.target is not None and not lineup.combatants[c.target].stands for c in standing
    )
    if len(standing) == 2 and not lineup.pending and not finishing:
        return duel(standing[0], standing[1], cancelled)
    return None


_remembered: dict[tuple[Lineup, int], Forecast] = {}
_MOST_REMEMBERED = 60
_MOST_FIGHTERS_REMEMBERED = 2500
# Two views that want the same forecast then play it once.
_one_at_a_time = Lock()


def remembered_forecast(lineup: Lineup, cancelled: Cancelled, fights: int = FIGHTS) -> Forecast:
    """A rename, a note or an undo leads to a lineup that has been played already."""
    key = (lineup, fights)
    with _one_at_a_time:
        found = _remembered.pop(key, None)
        found = found or forecast(
            lineup, cancelled, fights=fights, effort=EFFORT * fights // FIGHTS
        )
        _remembered[key] = found
        while len(_remembered) > _MOST_REMEMBERED or (
            sum(len(each.fates) for each in _remembered.values()) > _MOST_FIGHTERS_REMEMBERED
        ):
            del _remembered[next(iter(_remembered))]
    return found
