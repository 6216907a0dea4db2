"""What the odds need to know of an AD&D fighter."""

from msgspec import Struct

from engine.core.dice import Dice

# A blow may land on one who is already nine points below 0.
_MARGIN = 12


class Blow(Struct, frozen=True, cache_hash=True):
    """One attack. `thac0` has every bonus in it, and `has_hit` waits only for its damage."""

    thac0: int
    damage: Dice
    large_damage: Dice
    bonus: int = 0
    multiplier: int = 1
    has_hit: bool = False


class Combatant(Struct, frozen=True):
    """`target` is a place in the lineup. `hit_points` are dice for a copy that is only imagined.

    `opening` has the blows of each of the next rounds, while a backstab or a condition lasts.
    The rounds of `cycle` then follow over and over. `initiative` is that of a round under way.
    """

    side: str
    hit_points: Dice
    armour_class: int
    opening: tuple[tuple[Blow, ...], ...]
    cycle: tuple[tuple[Blow, ...], ...]
    stands: bool = True
    large: bool = False
    dies_at: int = 0
    bleeds: bool = False
    speed: int = 0
    initiative: int | None = None
    holds: bool = False
    target: int | None = None

    def blows(self, rounds_on: int) -> tuple[Blow, ...]:
        later = rounds_on - len(self.opening)
        return self.opening[rounds_on] if later < 0 else self.cycle[later % len(self.cycle)]

    @property
    def every_blow(self) -> set[Blow]:
        return {blow for blows in (*self.opening, *self.cycle) for blow in blows}

    @property
    def span(self) -> int:
        """More than its hit points, or any that its blows leave, can be away from 0."""
        blows = (
            max(dice.highest, -dice.lowest) * blow.multiplier + abs(blow.bonus)
            for blow in self.every_blow
            for dice in (blow.damage, blow.large_damage)
        )
        return max(self.hit_points.highest, -self.hit_points.lowest, *blows) + _MARGIN
