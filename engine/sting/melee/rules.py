"""Who fights whom in a round of melee, and with which dice."""

from engine.core.breakdown import Breakdown, Origin, Rule, Term
from engine.core.dice import Dice, d6, parse_dice
from engine.party.game import Status
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.fight import Blow, Fighter
from engine.sting.contest import PLAYER_DICE
from engine.sting.equipment import armour_dice, defence_dice, wielded
from engine.sting.wounds.rules import status

RANGES = {2: "Near", 3: "Medium", 4: "Far"}


def fight_dice(character: Character) -> Dice:
    """The dice of the round, with the weapon's skill as their bonus. An arrow is a skill test."""
    weapon = wielded(character)
    return d6(PLAYER_DICE if weapon.ranged else character.fight_dice, weapon.skill)


def skill_working(character: Character) -> Breakdown:
    weapon = wielded(character)
    terms = (Term(f"{weapon.name} skill", weapon.skill, Origin.SHEET),)
    note = f"Added to {fight_dice(character).bare} each round."
    return Breakdown("Bonus", terms, Rule.MELEE, note)


def modified_dice(character: Character, fighter: Fighter) -> Dice:
    return fight_dice(character) + Dice((), fighter.modifier)


def opposing_dice(campaign: Campaign, attacker: Fighter, target: Fighter) -> Dice | None:
    """What the attacker has to beat. None against the unconscious, who are simply hit."""
    defender = campaign.character(target.id)
    if status(defender) is not Status.CONSCIOUS:
        return None
    if wielded(campaign.character(attacker.id)).ranged:
        return d6(attacker.range_dice)
    return modified_dice(defender, target)


def blow(attacker: Character, defender: Character) -> Blow:
    """The unconscious count their armour but no shield."""
    weapon = wielded(attacker)
    return Blow(
        attacker=attacker.id,
        defender=defender.id,
        weapon=weapon.name,
        damage=weapon.damage,
        armour=str(armour_dice(defender)),
        shield=defender.shield and status(defender) is Status.CONSCIOUS,
    )


def blow_defence(blow: Blow) -> Dice:
    return defence_dice(parse_dice(blow.armour), blow.shield)
