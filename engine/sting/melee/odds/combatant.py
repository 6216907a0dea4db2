"""What the odds need to know of a Sting fighter."""

from msgspec import Struct

from engine.core.dice import Dice
from engine.sting.wounds.rules import Values, is_conscious


class Combatant(Struct, frozen=True):
    """`range_dice` is what an archer's shot must beat. `target` is a place in the lineup."""

    side: str
    values: Values
    maxima: Values
    dice: Dice
    range_dice: Dice | None
    damage: Dice
    defence: Dice
    holds: bool = False
    target: int | None = None
    # By either game: hit points can put out someone whose statistics are whole.
    out: bool = False

    @property
    def stands(self) -> bool:
        return not self.out and is_conscious(self.values)


class PendingBlow(Struct, frozen=True):
    """A blow that has been won, or a wound that waits, and has yet to land."""

    defender: int
    damage: Dice
    defence: Dice = Dice()
