"""Many copies of one AD&D fight, played side by side.

Arrays have a row for each fighter and a column for each copy. Fighters take turns, so one step is
one fighter's attack in every copy in which it is that fighter's turn. A step works on whole rows
of small numbers, masked by multiplying: NumPy does that many times faster than it picks cells.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.adnd.combat import rules
from engine.adnd.combat.odds.combatant import Blow, Combatant
from engine.core.dice import D20, Dice
from engine.fight.forecast.arrays import Array, Cancelled
from engine.fight.forecast.battles import Battles
from engine.fight.forecast.dice_table import SLOTS, DiceTable

_CELLS_AT_ONCE = 1_000_000
# Finished copies are dropped from the arrays once only this share is still being played.
_SPARSEST = 0.6
# How many cells a step passes over in the time of one fighter-round of the driver's effort.
_CELLS_A_FIGHTER_ROUND = 60


class _Rows:
    """Some of the fighters. `at` is a slice if one will do, which picks rows without a copy."""

    def __init__(self, places: list[int], marks: Array) -> None:
        together = places[-1] - places[0] == len(places) - 1
        self.at = slice(places[0], places[-1] + 1) if together else np.array(places)
        self.places, self.marks = places, marks[self.at, None]


def _spread(by_fighter: Array, count: int) -> Array:
    return by_fighter[:, None].repeat(count, 1)


class Skirmishes(Battles):
    def __init__(
        self,
        everyone: Sequence[Combatant],
        dice: DiceTable,
        most: int,
        cancelled: Cancelled,
        *,
        by_fighter: bool,
        mid_round: bool,
    ) -> None:
        size = len(everyone)
        count = min(most, SLOTS, _CELLS_AT_ONCE // size)
        super().__init__(everyone, dice, count, cancelled)
        self._everyone, self._mid_round = everyone, mid_round
        self._copies, self._going = np.arange(count), np.ones(count, bool)
        self._needs: dict[tuple[int, _Rows], tuple[Array, Array]] = {}
        self._damage: dict[tuple[Dice, int, int], Array] = {}
        # A target is known by its mark, which falls as its place rises. 0 is nobody.
        self._per_attacker = 1 << size.bit_length()
        marks = np.arange(size, 0, -1).astype(np.min_scalar_type((size + 1) * self._per_attacker))
        places = self._stood.nonzero()[0].tolist()
        sides: dict[str, list[int]] = {c.side: [] for c in everyone}
        for place in places:
            sides[everyone[place].side].append(place)
        self._sides = [_Rows(side, marks) for side in sides.values() if side]
        # Those who share one die of initiative.
        self._teams = [_Rows([place], marks) for place in places] if by_fighter else self._sides
        foes = {name: _Rows(sorted({*places} - {*sides[name]}), marks) for name in sides}
        self._foes = [foes[c.side] for c in everyone]
        # The GM may have aimed someone at a friend, or at one of the fallen.
        self._reach = [
            rows
            if c.target is None or (everyone[c.target].stands and everyone[c.target].side != c.side)
            else _Rows(sorted([*rows.places, c.target]), marks)
            for c, rows in zip(everyone, self._foes, strict=True)
        ]
        self._bleeders = [p for p, c in enumerate(everyone) if c.dies_at and (c.stands or c.bleeds)]

        span = max(c.span for c in everyone)
        self._points: Array = np.empty((size, count), np.min_scalar_type(-span))
        for row, c in zip(self._points, everyone, strict=True):
            row[:] = c.hit_points.bonus
            if c.hit_points.sides:
                row[:] = rules.starting_hit_points(self._throw(c.hit_points))
        self._first_points: Array = self._points.copy()
        self._last_points: Array = self._points.copy()
        self._dies_at = np.array([c.dies_at for c in everyone], self._points.dtype)[:, None]
        # Whoever is down already stays a target until it is dead.
        self._gone_at = self._dies_at * ~self._stood[:, None]
        self._up = self._points > self._gone_at

        aims = np.array([p if c.target is None else c.target for p, c in enumerate(everyone)])
        attackers = np.bincount(aims[(aims != np.arange(size)) & self._stood], minlength=size)
        # The foe to choose has the most appeal: the fewest attackers, and then the highest mark.
        appeal = ((size - attackers) * self._per_attacker + marks).astype(marks.dtype)
        self._appeal, self._aims = _spread(appeal, count), _spread(marks[aims], count)
        self._aims[aims == np.arange(size)] = 0

    def fates(self) -> Array:
        self._keep(np.zeros_like(self._going))
        first, last = self._first_points[:, : self.count], self._last_points[:, : self.count]
        down: Array = rules.is_down(last) | ~self._stood[:, None]
        lost = first.sum(1) - np.maximum(last, np.minimum(first, self._dies_at)).sum(1)
        drops, deaths = (
            list(map(np.count_nonzero, rows)) for rows in (down, last <= self._dies_at)
        )
        return np.array([drops, np.zeros(self._size), deaths, lost])

    def _any_unfinished(self) -> bool:
        return bool(self._going.any())

    def _drop_copies_past_count(self) -> None:
        self._keep(self._going & (self._copies < self.count))

    def _throw(self, dice: Dice) -> Array:
        return self._dice.deal(self._dice.deck(dice), self._going.size)

    def _play_round(self) -> None:
        down: Array = rules.is_down(self._points[self._bleeders])
        if not self._mid_round:
            for place, c in enumerate(self._everyone):
                if c.stands and not c.holds:
                    self._aim(place, self._up[place] & self._going)
        for team, acting in self._turns():
            stood = self._up.copy()
            for place, acts, any_act in zip(team.places, acting, acting.any(1), strict=True):
                for blow in self._everyone[place].blows(self._round - 1) if any_act else ():
                    self._attack(place, acts, blow)
                    # Only with a third side can those who fell have aimed at this team's foes.
                    if len(self._sides) > 2:
                        self._release_targets(stood > self._up)
                        stood = self._up.copy()
            self._release_targets(stood > self._up)
        self._mid_round = False
        for place, was_down in zip(self._bleeders, down, strict=True):
            points = self._points[place]
            points -= (was_down & self._going & (points > self._dies_at[place])).view(np.int8)
            self._up[place] = points > self._gone_at[place]
        left = np.sum([self._up[side.at].any(0) for side in self._sides], 0, np.int16)
        self._end(self._going & (left < 2))

    def _turns(self) -> Iterator[tuple[_Rows, Array]]:
        """Teams in their order, each with the copies in which its fighters now act."""
        counts, up, going = list(map(self._initiative, self._teams)), self._up, self._going
        if len(self._teams) == 2:
            # Three turns cover every order, where going count by count would take twenty.
            first, second = self._teams
            still_strike = up[second.at] & (counts[0] == counts[1])
            yield first, up[first.at] & (going & (counts[0] <= counts[1]))
            yield second, (up[second.at] | still_strike) & going
            yield first, up[first.at] & (going & (counts[0] > counts[1]))
            return
        for count in sorted({n for each in counts for n in range(each.min(), each.max() + 1)}):
            stood = up & going
            for team, theirs in zip(self._teams, counts, strict=True):
                if (acting := stood[team.at] & (theirs == count)).any():
                    yield team, acting

    def _initiative(self, team: _Rows) -> Array:
        if self._mid_round:
            known = (self._everyone[place].initiative or 0 for place in team.places)
            return np.full(self._going.size, max(known))
        rolls, speed = self._throw(rules.D10), self._everyone[team.places[0]].speed
        return rolls + np.int16(speed) if speed else rolls

    def _aim(self, place: int, among: Array) -> Array:
        """Whom this fighter attacks, among those in its reach. One whose target is gone chooses."""
        reach, foes, aims = self._reach[place], self._foes[place], self._aims[place]
        self._spend(len(reach.places) * aims.size // _CELLS_A_FIGHTER_ROUND)
        aimed = aims == reach.marks
        aimed &= self._up[reach.at]
        keeps = np.logical_or.reduce(aimed)
        seeks = among > keeps
        if np.count_nonzero(seeks):
            chosen = np.maximum.reduce(self._appeal[foes.at] * self._up[foes.at].view(np.uint8))
            chosen &= self._per_attacker - 1
            chosen *= seeks.view(np.uint8)
            aims *= keeps.view(np.uint8)
            aims += chosen
            fresh = chosen == reach.marks
            aimed |= fresh
            # One who has dropped on this count still strikes, but is not a standing attacker.
            counted = self._up[place].view(np.uint8) * aims.dtype.type(self._per_attacker)
            self._appeal[reach.at] -= fresh.view(np.uint8) * counted
        return aimed

    def _attack(self, place: int, acts: Array, blow: Blow) -> None:
        struck, reach = self._aim(place, acts), self._reach[place]
        needs, large = self._against(blow, reach)
        if not blow.has_hit:
            struck &= self._throw(D20) >= needs
        points = self._throw_damage(blow, blow.damage)
        if blow.large_damage != blow.damage and large.any():
            points = points + (self._throw_damage(blow, blow.large_damage) - points) * large
        self._points[reach.at] -= struck.view(np.int8) * (points * acts.view(np.int8))
        self._up[reach.at] = self._points[reach.at] > self._gone_at[reach.at]

    def _against(self, blow: Blow, reach: _Rows) -> tuple[Array, Array]:
        """For each of these, the lowest d20 with which the blow hits, and whether it is large."""
        key = blow.thac0, reach
        if key not in self._needs:
            targets = [self._everyone[place] for place in reach.places]
            needs = [rules.lowest_hit(rules.needed(blow.thac0, c.armour_class, 0)) for c in targets]
            columns = np.array([needs, [c.large for c in targets]], np.int8)[:, :, None]
            self._needs[key] = columns[0], columns[1]
        return self._needs[key]

    def _throw_damage(self, blow: Blow, dice: Dice) -> Array:
        key = dice, blow.bonus, blow.multiplier
        if key not in self._damage:
            rolled = self._dice.deck(dice).astype(self._points.dtype)
            dealt = rules.damage(rolled, blow.bonus, blow.multiplier)
            self._damage[key] = dealt * rules.does_damage(dice)
        return self._dice.deal(self._damage[key], self._going.size)

    def _release_targets(self, fell: Array) -> None:
        """Those who have fallen no longer count among their targets' attackers."""
        cells, count = fell.ravel().nonzero()[0], self._going.size
        marks = self._aims.take(cells)
        aimed_at = (self._size - marks.astype(np.intp) - cells // count) * count + cells
        np.add.at(self._appeal.ravel(), aimed_at[marks > 0], marks.dtype.type(self._per_attacker))

    def _end(self, ending: Array) -> None:
        self.rounds[self._copies.compress(ending)] = self._round
        self._going &= ~ending
        if np.count_nonzero(self._going) < self._going.size * _SPARSEST:
            self._keep(self._going)

    def _keep(self, wanted: Array) -> None:
        """Write down how the other copies stand, and drop them."""
        kept, others = wanted.nonzero()[0], (~wanted).nonzero()[0]
        copies = self._copies.take(others)
        for last, points in zip(self._last_points, self._points, strict=True):
            last[copies] = points.take(others)
        for side in self._sides:
            column = self.standing[:, self._side[side.places[0]]]
            column[copies] = self._up[side.at].any(0).take(others)
        self._copies, self._going = self._copies.take(kept), self._going.take(kept)
        self._points, self._appeal, self._aims = (
            array.take(kept, 1) for array in (self._points, self._appeal, self._aims)
        )
        self._up = self._points > self._gone_at

    def _end_stalemates(self) -> None:
        """A 20 always hits, so a fight is stuck only if all who stand hold back or do no harm."""
        harmful = [
            place
            for place, c in enumerate(self._everyone)
            if any(rules.does_damage(blow.damage) for blows in c.cycle for blow in blows)
        ]
        stuck = self._going & ~self._up[harmful].any(0)
        self.stalled[self._copies.compress(stuck)] = True
        self._end(stuck)
