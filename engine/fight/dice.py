"""The dice of a round. Each is in the campaign from the moment it is typed or shown.

What the app rolls follows from a saved seed, so undoing and playing again shows the same dice.
"""

from hashlib import shake_128

from msgspec import Struct
from msgspec.structs import replace

from engine.core.breakdown import Breakdown, Origin, Rule, Term
from engine.core.dice import Dice, Throw
from engine.core.referee import Goal, Referee, Roll
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.fight import Die, DieKey, Fight


class Call(Struct, frozen=True):
    """A die that a round calls for.

    `owner` is the fighter whose action it belongs to, or empty for a side's die. `purpose` tells
    that owner's dice apart within the round. `roller` throws it, and None is the GM.
    """

    owner: str
    purpose: str
    roller: Character | None
    why: str
    dice: Dice
    bonuses: tuple[Term, ...] = ()
    goal: Goal | None = None

    @property
    def key(self) -> DieKey:
        return self.owner, self.purpose

    @property
    def who(self) -> str:
        return self.roller.name if self.roller else "GM"

    @property
    def bonus(self) -> int:
        return self.dice.bonus + sum([term.value for term in self.bonuses])

    @property
    def with_bonuses(self) -> Dice:
        return self.dice.bare + Dice((), self.bonus)


def term(label: str, value: int, origin: Origin) -> tuple[Term, ...]:
    """Nothing for 0, so that these can be joined with `+`."""
    return (Term(label, value, origin),) if value else ()


def working(die: Die, title: str, rule: Rule | None) -> Breakdown:
    roll = die.roll
    shown = Breakdown(title, (Term(roll.dice, roll.natural, Origin.DICE), *die.bonuses), rule)
    if unnamed := roll.bonus - sum([bonus.value for bonus in die.bonuses]):
        shown = shown.plus("Bonus", unnamed, Origin.SHEET)
    return shown.modified(roll.modifier) if roll.modifier else shown


def thrown(fight: Fight, call: Call) -> Die | None:
    """The die that answers this call, with the bonuses as they are now."""
    die = fight.dice_by_key.get(call.key)
    if die is None or die.roll.dice != str(call.dice.bare):
        return None
    if die.bonuses == call.bonuses and die.roll.bonus == call.bonus:
        return die
    return replace(die, roll=replace(die.roll, bonus=call.bonus), bonuses=call.bonuses)


def _faces(fight: Fight, call: Call) -> tuple[int, ...]:
    seed = fight.by_id[call.owner].seed if call.owner else fight.seed
    sides, faces = call.dice.sides, []
    # Seeding a Random for each die would take several times as long.
    stream = shake_128(f"{seed} {fight.round} {call.purpose}".encode())
    number = int.from_bytes(stream.digest(8 + 4 * len(sides)), "little")
    for side in sides:
        number, face = divmod(number, side)
        faces.append(face + 1)
    return tuple(faces)


class Tray:
    """The round's dice while one action works with them. `saved` puts them in the campaign."""

    def __init__(self, campaign: Campaign, referee: Referee) -> None:
        self._fight, self._referee = campaign.fight, referee
        self._new: dict[DieKey, Die] = {}

    def take(self, call: Call) -> Die | None:
        """The die, rolled now if that is the app's job. None while someone has to type it."""
        key, fight = call.key, self._fight
        if die := self._new.get(key) or (key in fight.dice_by_key and thrown(fight, call)):
            self._new[key] = die
            return die
        if fight.rolls_all or not call.dice.sides:
            return self.put(call, None)
        asked = self._referee.would_ask(bool(call.roller and call.roller.typed))
        return None if asked else self.put(call, None)

    def put(self, call: Call, throw: Throw | None, modifier: int = 0) -> Die:
        """Without a throw, the app rolls."""
        faces = throw.faces if throw else _faces(self._fight, call)
        roll = Roll(
            who=call.who,
            why=call.why,
            dice=str(call.dice.bare),
            natural=throw.natural if throw else call.dice.total(faces),
            faces=faces,
            bonus=call.bonus,
            modifier=modifier,
            typed=throw is not None,
        )
        roller = call.roller.id if call.roller else None
        die = self._new[call.key] = Die(call.owner, call.purpose, roll, call.bonuses, roller)
        return die

    def saved(self, campaign: Campaign) -> Campaign:
        dice = tuple((campaign.fight.dice_by_key | self._new).values())
        return replace(campaign, fight=replace(campaign.fight, dice=dice))


def seeded(campaign: Campaign, referee: Referee, *, anew: bool = False) -> Campaign:
    """With a seed for the fight and for each fighter: where there is none, or all anew."""
    fight = campaign.fight
    fighters = tuple(
        [f if f.seed and not anew else replace(f, seed=referee.new_seed()) for f in fight.fighters]
    )
    seed = fight.seed if fight.seed and not anew else referee.new_seed()
    return replace(campaign, fight=replace(fight, fighters=fighters, seed=seed))
