"""What only a Sting fight keeps."""

from enum import StrEnum

from engine.core.dice import parse_dice
from engine.state.record import Id, Modifier, Name, Record


class Opposition(StrEnum):
    """What an attacker's total has to beat."""

    PARRY = "parry"
    RANGE = "range"


class Blow(Record, frozen=True):
    """One fighter's attack, with the weapon and armour of the moment it was struck."""

    attacker: Id
    defender: Id
    weapon: Name
    damage: str
    armour: str
    shield: bool = False
    # The GM's, to the damage.
    modifier: Modifier = 0
    # None hits without a roll.
    opposition: Opposition | None = None
    # The wound, once the blow has landed.
    points: int | None = None

    def __post_init__(self) -> None:
        parse_dice(self.damage)
        parse_dice(self.armour)


class Melee(Record, frozen=True):
    """`blows` are those of the latest round, hits and misses, once its fight dice are all in."""

    struck: bool = False
    blows: tuple[Blow, ...] = ()
    # With this off, the GM picks the statistic for every creature's wound.
    automatic_choice: bool = True
