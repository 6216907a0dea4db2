"""What someone carries, and what the party holds in common."""

from typing import Annotated, ClassVar

from msgspec import Meta

from engine.core.dice import parse_dice
from engine.state.adnd import AdndWeapon
from engine.state.record import Copper, Minute, Name, Record, SignedCopper, Text

MAX_COUNT = 999_999
MAX_POUNDS = 99_999
MAX_ARMOUR_BONUS = 20
STASH = "the party's stash"


class StingDice(Record, frozen=True):
    damage: str
    ranged: bool = False

    def __post_init__(self) -> None:
        parse_dice(self.damage)


class Item(Record, frozen=True):
    """`count` things that are alike. The weight and the value are those of one."""

    name: Name
    count: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = 1
    weight_lb: Annotated[float, Meta(ge=0, le=MAX_POUNDS)] | None = None
    value_cp: Copper | None = None
    # It counts only while the item is in use.
    armour_bonus: Annotated[int, Meta(ge=-MAX_ARMOUR_BONUS, le=MAX_ARMOUR_BONUS)] = 0
    in_use: bool = False
    note: Text = ""
    # A weapon's figures, if its name does not tell them. In use, those on the sheet count.
    sting_dice: StingDice | None = None
    adnd_weapon: AdndWeapon | None = None


class PurseMovement(Record, frozen=True):
    minute: Minute
    reason: Text
    copper: SignedCopper


class Stash(Record, frozen=True):
    """Its purse is the party's fund. The fields have a sheet's names, so either can hold things."""

    id: ClassVar[str] = STASH
    name: ClassVar[str] = STASH

    purse_cp: Copper = 0
    purse_movements: tuple[PurseMovement, ...] = ()
    items: tuple[Item, ...] = ()
