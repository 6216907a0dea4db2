"""Sting's weapon and defence tables."""

from engine.core.breakdown import Breakdown, Origin, Rule, Term
from engine.core.dice import Dice, d6, parse_dice
from engine.party.armour import armour_name
from engine.state.character import Armour, Character, Weapon
from engine.sting.contest import PLAYER_DICE

FIST = Weapon("Fist", "1d6")
WEAPONS = (
    FIST,
    Weapon("Kick", "1d6"),
    Weapon("Dagger", "1d6+1"),
    Weapon("Knife", "1d6+1"),
    Weapon("Club", "2d6"),
    Weapon("Bow", "2d6", ranged=True),
    Weapon("Sword", "3d6"),
    Weapon("Axe", "3d6"),
    Weapon("Pike", "3d6"),
    Weapon("Two-handed sword", "3d6+1"),
    Weapon("Pole axe", "3d6+1"),
)

SHIELD = d6(1)
# Those that the text names. The rest are AD&D's, and count as the nearest of these.
ARMOURS = (Armour.NONE, Armour.LEATHER, Armour.CHAIN, Armour.PLATE)
_LEATHERS = (Armour.LEATHER, Armour.PADDED, Armour.STUDDED, Armour.HIDE)
_PLATES = (Armour.PLATE, Armour.FIELD_PLATE, Armour.FULL_PLATE)
ARMOUR_DICE = (
    dict.fromkeys(Armour, d6(1, 1))
    | dict.fromkeys(_LEATHERS, d6(1))
    | dict.fromkeys(_PLATES, d6(2))
    | {Armour.NONE: Dice()}
)


def wielded(character: Character) -> Weapon:
    return FIST if character.wielded is None else character.weapons[character.wielded]


def armour_dice(character: Character) -> Dice:
    """A creature's own defence takes the place of armour."""
    if character.defence is not None:
        return parse_dice(character.defence)
    return ARMOUR_DICE[character.armour]


def defence_dice(armour: Dice, shield: bool) -> Dice:
    return armour + SHIELD if shield else armour


def sheet_defence(character: Character) -> Dice:
    return defence_dice(armour_dice(character), character.shield)


def defence_working(character: Character) -> Breakdown:
    armour = armour_dice(character)
    if character.defence is not None:
        term = Term(f"Own defence, {armour}", len(armour.sides), Origin.SHEET)
    elif character.armour is Armour.NONE:
        term = Term("No armour", 0, Origin.TEXT)
    else:
        in_text = character.armour in ARMOURS
        label = f"{armour_name(character.armour)}, {armour}"
        term = Term(label, len(armour.sides), Origin.TEXT if in_text else Origin.RULING)
    working = Breakdown("Defence dice", (term,), Rule.MELEE)
    working = working.plus(f"Shield, {SHIELD}", int(character.shield), Origin.TEXT)
    return working.noted(f"{sheet_defence(character)} comes off each blow.")


def fight_dice(character: Character) -> Dice:
    """The dice of the round, with the weapon's skill as their bonus. An arrow is a skill test."""
    weapon = wielded(character)
    return d6(PLAYER_DICE if weapon.ranged else character.fight_dice, weapon.skill)


def skill_working(character: Character) -> Breakdown:
    weapon = wielded(character)
    terms = (Term(f"{weapon.name} skill", weapon.skill, Origin.SHEET),)
    note = f"Added to {fight_dice(character).bare} each round."
    return Breakdown("Bonus", terms, Rule.MELEE, note)
