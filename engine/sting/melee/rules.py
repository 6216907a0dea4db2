"""Who fights whom in a round of melee, and with which dice."""

from engine.core.dice import Dice, d6, parse_dice
from engine.fight.rounds import modifiers
from engine.party.game import Status
from engine.party.health import status
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.fight import Die, DieKey, Distance, Fight, Fighter
from engine.state.journal import Outcome
from engine.state.melee import Blow, Opposition
from engine.sting.contest import contest
from engine.sting.equipment import armour_dice, defence_dice, fight_dice, wielded

RANGE_DICE = {Distance.NEAR: 2, Distance.MEDIUM: 3, Distance.FAR: 4}
USUAL_DISTANCE = Distance.MEDIUM
# The purposes of a round's dice. All four belong to the attacker.
FIGHT, RANGE, DAMAGE, DEFENCE = "fight", "range", "damage", "defence"


def modified_dice(character: Character, fighter: Fighter) -> Dice:
    return fight_dice(character) + Dice((), sum(t.value for t in modifiers(character, fighter)))


def range_dice(archer: Fighter) -> int:
    return RANGE_DICE[archer.distance or USUAL_DISTANCE]


def opposing_dice(campaign: Campaign, attacker: Fighter, target: Fighter) -> Dice | None:
    """What the attacker has to beat. None against the unconscious, who are simply hit."""
    defender = campaign.character(target.id)
    if status(defender, campaign.settings) is not Status.CONSCIOUS:
        return None
    if wielded(campaign.character(attacker.id)).ranged:
        return d6(range_dice(attacker))
    return modified_dice(defender, target)


def attempt(campaign: Campaign, attacker: Fighter, defender_id: str, state: Status) -> Blow:
    """`state` is the defender's. The unconscious count their armour but no shield."""
    weapon, defender = wielded(campaign.character(attacker.id)), campaign.character(defender_id)
    opposition = Opposition.RANGE if weapon.ranged else Opposition.PARRY
    return Blow(
        attacker=attacker.id,
        defender=defender_id,
        weapon=weapon.name,
        damage=weapon.damage,
        armour=str(armour_dice(defender)),
        shield=defender.shield and state is Status.CONSCIOUS,
        modifier=attacker.damage_modifier,
        opposition=opposition if state is Status.CONSCIOUS else None,
    )


def blow_damage(blow: Blow) -> Dice:
    return parse_dice(blow.damage) + Dice((), blow.modifier)


def blow_defence(blow: Blow) -> Dice:
    return defence_dice(parse_dice(blow.armour), blow.shield)


def contest_keys(blow: Blow) -> tuple[DieKey, ...]:
    """The attacker's die and the one that opposes it."""
    if blow.opposition is None:
        return ()
    ranged = blow.opposition is Opposition.RANGE
    return (blow.attacker, FIGHT), (blow.attacker, RANGE) if ranged else (blow.defender, FIGHT)


def contest_dice(fight: Fight, blow: Blow) -> list[Die]:
    return [die for key in contest_keys(blow) if (die := fight.dice_by_key.get(key))]


def outcome(fight: Fight, blow: Blow) -> Outcome:
    """Of a blow that has been struck."""
    if blow.opposition:
        own, other = map(fight.dice_by_key.get, contest_keys(blow))
        if own and other:
            return contest(own.roll.total, other.roll.total)
    return Outcome.SUCCESS


def blows_to_land(fight: Fight) -> list[Blow]:
    """Those that have been won and have not landed, in the attackers' order."""
    blows = fight.sting.blows if fight.mid_round else ()
    return [b for b in blows if b.points is None and outcome(fight, b) is Outcome.SUCCESS]
