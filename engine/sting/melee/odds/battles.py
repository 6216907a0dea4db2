"""Many copies of one fight, played side by side.

A cell is one fighter in one copy: copy x fighters + place. Only the cells of those who still
stand in an unfinished copy are touched, so the work follows fighters x rounds.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from engine.sting.contest import beats
from engine.sting.melee.odds.arrays import Abandoned, Array, Cancelled, after_automatic_choice
from engine.sting.melee.odds.dice_table import DiceTable
from engine.sting.melee.odds.lineup import Combatant, Lineup, TooLarge
from engine.sting.wounds.rules import is_alive, is_conscious, wound_after_defence

MAX_ROUNDS = 10_000
_FEWEST_FIGHTS = 12
_STALEMATE_CHECKS = 16
# How many cells are worked on at a time.
PART = 32_768
# The fixed cost of a step's NumPy calls, in fighter-rounds.
_STEP_COST = 1000
_MOST_STEPS = 150_000
_TOO_LARGE = "This fight is too large and too long to forecast."
# More attackers than anyone can have; twice this still fits 16 bits.
_BARRED = 10_000
# The total of the unconscious, which any roll beats.
_NO_ROLL = -30_000

# The cells that are wounded, and by how many points.
Wounds = tuple[Array, Array]


def dice_table(lineup: Lineup, seed: int) -> DiceTable:
    kinds = [
        dice for c in lineup.combatants for dice in (c.dice, c.range_dice, c.damage, c.defence)
    ]
    kinds += [dice for pending in lineup.pending for dice in (pending.damage, pending.defence)]
    return DiceTable(filter(None, kinds), seed)


def _extremes(c: Combatant) -> tuple[int, ...]:
    nearest = (c.range_dice or c.dice).lowest
    return c.dice.highest, c.dice.lowest, nearest, c.damage.highest, c.defence.lowest


def _wounding(cells: Array, damage: Array, defence: Array) -> Wounds:
    points: Array = wound_after_defence(damage, defence)
    hurt = (points > 0).nonzero()[0]
    return cells.take(hurt), points.take(hurt)


class Battles:
    """After `play`, the first `count` copies hold their results.

    `values` has each statistic by cell, `standing` the heads left by copy and side, `rounds` when
    each copy ended, and `stalled` whether that was because nobody could wound any more.
    """

    def __init__(self, lineup: Lineup, dice: DiceTable, count: int, cancelled: Cancelled) -> None:
        everyone, sides = lineup.combatants, {side: n for n, side in enumerate(lineup.sides)}
        self._lineup, self._dice, self._cancelled = lineup, dice, cancelled
        self.count, self._size = count, len(everyone)
        self._fighter_rounds = self._steps = 0
        self._side = np.array([sides.get(c.side, 0) for c in everyone])
        self._stood = np.array([c.stands for c in everyone])
        self._allies = (self._side == np.arange(len(sides))[:, None]) * np.int16(_BARRED)
        self._fight_dice = dice.rows(c.dice for c in everyone)
        self._damage = dice.rows(c.damage for c in everyone)
        self._defence = dice.rows(c.defence for c in everyone)
        self._shoots = np.array([c.range_dice is not None for c in everyone])
        self._range = dice.rows(c.range_dice or c.dice for c in everyone)
        self._holds = np.array([c.holds for c in everyone])
        self._shoots &= ~self._holds
        self._extremes = np.array([_extremes(c) for c in everyone], np.int16).T

        self.values = np.tile(np.array([c.values for c in everyone], np.int16).T, count)
        heads = np.bincount(self._side[self._stood], minlength=len(sides))
        self.standing = np.tile(heads, (count, 1))
        self.rounds, self.stalled = np.zeros(count, np.intp), np.zeros(count, bool)
        self._round = 0
        self._totals = np.full(count * self._size, _NO_ROLL, np.int16)
        self._turn = np.empty(count * self._size, np.uint16)
        # No longer worth attacking: down, or dead if it was already down, or in a finished copy.
        self._gone = np.zeros(count * self._size, bool)

        places = self._stood.nonzero()[0]
        targets = [everyone[place].target for place in places]
        # Whoever has no target aims at itself, and a total never beats itself.
        aims = np.array([p if t is None else t for p, t in zip(places, targets, strict=True)])
        attackers = np.bincount(aims[aims != places], minlength=self._size)
        self._attackers = np.tile(np.where(self._stood, attackers, _BARRED).astype(np.int16), count)
        self._starts = np.arange(count) * self._size
        self._live = (self._starts[:, None] + places).ravel()
        self._aims = (self._starts[:, None] + aims).ravel()

    @property
    def work(self) -> int:
        return self._fighter_rounds + self._steps * _STEP_COST

    def play(self, effort: int) -> None:
        """Each time that `effort` is used up, half of the copies are given up, finished or not."""
        if self._lineup.pending:
            self._land_pending()
        allowed = effort
        while self._live.size and self._round < MAX_ROUNDS:
            if self._round % _STALEMATE_CHECKS == _STALEMATE_CHECKS - 1:
                self._end_stalemates()
            self._round += 1
            self._play_round()
            if self._fighter_rounds > allowed:
                allowed = self._fighter_rounds + effort
                self._halve()

    def _spend(self, fighter_rounds: int) -> None:
        self._fighter_rounds += fighter_rounds
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooLarge(_TOO_LARGE)
        if self._cancelled():
            raise Abandoned

    def _halve(self) -> None:
        self.count //= 2
        if self.count < _FEWEST_FIGHTS:
            raise TooLarge(_TOO_LARGE)
        end = self._live.searchsorted(self.count * self._size)
        self._live, self._aims = self._live[:end], self._aims[:end]

    def _places(self, cells: Array) -> Array:
        # NumPy divides by a constant several times faster than it takes a remainder.
        starts = cells // self._size
        starts *= self._size
        return np.subtract(cells, starts, out=starts)

    def _land_pending(self) -> None:
        fallen = []
        for pending in self._lineup.pending:
            rows = self._dice.rows((pending.damage, pending.defence)).repeat(self.count)
            damage, defence = self._dice.throw(rows).reshape(2, -1)
            fallen += self._land([_wounding(self._starts + pending.defender, damage, defence)])
        self._clear(fallen)
        idle = (self._aims == self._live) & ~self._holds.take(self._places(self._live))
        self._choose_targets(idle | self._gone.take(self._aims))

    def _play_round(self) -> None:
        self._spend(self._live.size)
        if fallen := self._land(map(self._strike, self._parts())):
            self._clear(fallen)
            self._choose_targets(self._gone.take(self._aims))

    def _parts(self) -> list[slice]:
        """The live cells in runs of whole copies, which keeps working arrays small."""
        firsts = self._live[PART::PART]
        cuts = self._live.searchsorted(firsts - firsts % self._size).tolist()
        return [slice(*ends) for ends in pairwise([0, *cuts, self._live.size])]

    def _strike(self, part: slice) -> Wounds:
        live, aims = self._live[part], self._aims[part]
        places, throw = self._places(live), self._dice.throw
        self._totals[live] = totals = throw(self._fight_dice.take(places))
        opposing = self._totals.take(aims)
        if self._shoots.any():
            shots = (self._shoots.take(places) & (opposing != _NO_ROLL)).nonzero()[0]
            opposing[shots] = throw(self._range.take(places.take(shots)))
        won = np.flatnonzero(beats(totals, opposing))
        struck = aims.take(won)
        damage = throw(self._damage.take(places.take(won)))
        return _wounding(struck, damage, throw(self._defence.take(self._places(struck))))

    def _land(self, parts: Iterable[Wounds]) -> list[Array]:
        """Land wounds in their order, and return the cells that they have put out of the fight."""
        fallen: list[Array] = []
        later = [self._land_earliest(*wounds, fallen) for wounds in parts]
        cells, points = map(np.concatenate, zip(*later, strict=True))
        while cells.size:
            cells, points = self._land_earliest(cells, points, fallen)
        return fallen

    def _land_earliest(self, cells: Array, points: Array, fallen: list[Array]) -> Wounds:
        """One wound on each cell. Adds to `fallen`, and returns the wounds that still wait."""
        self._spend(cells.size)
        # The last one written stays. Turns wrap round, but never within one copy.
        turns = np.arange(cells.size).astype(np.uint16)
        self._turn[cells[::-1]] = turns[::-1]
        is_next = self._turn.take(cells) == turns
        now, waiting = is_next.nonzero()[0], (~is_next).nonzero()[0]
        if (down := self._wound(cells.take(now), points.take(now))).size:
            fallen.append(down)
        return cells.take(waiting), points.take(waiting)

    def _wound(self, cells: Array, wounds: Array) -> Array:
        before: Array = tuple(statistic.take(cells) for statistic in self.values)
        after = after_automatic_choice(before, wounds * is_alive(before))
        for statistic, values in zip(self.values, after, strict=True):
            statistic[cells] = values
        stays: Array = is_conscious(after)
        if not self._stood.all():
            stays |= is_alive(after) & ~self._stood.take(self._places(cells))
        fallen = cells.compress(~(stays | self._gone.take(cells)))
        self._gone[fallen] = True
        return fallen

    def _clear(self, fallen: list[Array]) -> None:
        """Take the fallen out of play, and end the copies in which one side at most is left."""
        if not fallen:
            return
        cells = np.concatenate(fallen)
        cells = cells.compress(self._stood.take(self._places(cells)))
        copies, heads = cells // self._size, self.standing.ravel()
        sides = copies * self.standing.shape[1] + self._side.take(self._places(cells))
        np.subtract.at(heads, sides, 1)
        shaken = np.bincount(copies.compress(heads.take(sides) == 0)).nonzero()[0]
        self._end(shaken.compress((self.standing.take(shaken, 0) > 0).sum(1) < 2))
        out = self._gone.take(self._live)
        np.subtract.at(self._attackers, self._aims.compress(out), np.int16(1))
        self._attackers[cells] = _BARRED
        self._keep(~out)

    def _end(self, copies: Array) -> None:
        self.rounds[copies] = self._round
        self._gone.reshape(-1, self._size)[copies] = True

    def _keep(self, wanted: Array) -> None:
        """In place and in parts, so that the cells are never held twice."""
        end = 0
        for start in range(0, wanted.size, PART):
            kept = wanted[start : start + PART].nonzero()[0]
            for cells in (self._live, self._aims):
                cells[end : end + kept.size] = cells[start:].take(kept)
            end += kept.size
        self._live, self._aims = self._live[:end], self._aims[:end]

    def _choose_targets(self, seeking: Array) -> None:
        """`rules.melee.targets` for every copy at once. Each pass serves one fighter of each."""
        seekers = seeking.nonzero()[0]
        if not seekers.size:
            return
        cells = self._live.take(seekers)
        copies, sides = cells // self._size, self._side.take(self._places(cells))
        is_last = np.append(copies[1:] != copies[:-1], True)
        turn = np.append(0, is_last[:-1].nonzero()[0] + 1)
        attackers = self._attackers.reshape(-1, self._size)
        while turn.size:
            self._spend(turn.size)
            copy = copies.take(turn)
            crowds = attackers.take(copy, 0)
            crowds += self._allies.take(sides.take(turn), 0)
            chosen = copy * self._size + crowds.argmin(1)
            self._aims[seekers.take(turn)] = chosen
            self._attackers[chosen] += 1
            turn = turn.compress(~is_last.take(turn)) + 1

    def _end_stalemates(self) -> None:
        """Targets change only when someone falls, so a copy where none can be hurt stays so."""
        stuck = np.zeros_like(self.stalled)
        for part in self._parts():
            live, aims = self._live[part], self._aims[part]
            copies = live // self._size
            stuck[copies] = True
            stuck[copies[self._can_wound(self._places(live), self._places(aims))]] = False
        if stuck.any():
            self.stalled |= stuck
            self._end(stuck)
            self._keep(~self._gone.take(self._live))

    def _can_wound(self, own: Array, other: Array) -> Array:
        best, worst, nearest, heaviest, thinnest = self._extremes
        opposing: Array = np.where(self._shoots[own], nearest[own], worst[other])
        hits = (beats(best[own], opposing) | ~self._stood[other]) & (own != other)
        return hits & (wound_after_defence(heaviest[own], thinnest[other]) > 0)
