"""A round of melee: the fight dice, then each blow in the attackers' order.

Every action goes on for as long as nobody has to type or choose. What is left waits in the
campaign, so a round survives undo and a restart.
"""

from msgspec.structs import replace

from engine.core.breakdown import Breakdown, Origin, Rule
from engine.core.dice import Dice, d6, parse_dice
from engine.core.distribution import totals
from engine.core.errors import Invalid
from engine.core.phrases import percent
from engine.core.referee import Referee, Roll
from engine.fight.orders import with_fighters
from engine.fight.targets import choose_targets, statuses
from engine.journal.writing import record
from engine.party.game import Status
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.fight import Fighter
from engine.state.journal import Event, Outcome
from engine.sting.contest import contest, contest_odds
from engine.sting.equipment import wielded
from engine.sting.melee import rules
from engine.sting.wounds import actions as wound_actions
from engine.sting.wounds.actions import need_statistics
from engine.sting.wounds.rules import current_values, status, wound_after_defence

_BLOW_VERBS = {Outcome.SUCCESS: "beats", Outcome.TIE: "ties with", Outcome.FAILURE: "is parried by"}
_SHOT_VERBS = {Outcome.SUCCESS: "shoots", Outcome.TIE: "just misses", Outcome.FAILURE: "misses"}


def play_round(campaign: Campaign, referee: Referee) -> Campaign:
    """Start the next round, or go on with the one that is under way."""
    if campaign.wounds:
        name = campaign.character(campaign.wounds[0].character).name
        raise Invalid(f"Choose the statistic for {name}'s wound first.")
    if not campaign.fight.mid_round:
        campaign = _roll_fight_dice(campaign, referee)
    elif campaign.fight.blows:
        campaign = _land_blow(campaign, referee)
    return _carry_on(campaign, referee)


def choose_statistic(campaign: Campaign, referee: Referee, *, statistic: int) -> Campaign:
    """Land the waiting wound, and go on with the round if there is one."""
    campaign = wound_actions.choose_statistic(campaign, referee, statistic=statistic)
    return _carry_on(campaign, referee) if campaign.fight.mid_round else campaign


def _carry_on(campaign: Campaign, referee: Referee) -> Campaign:
    while campaign.fight.blows and not campaign.wounds:
        blow = campaign.fight.blows[0]
        attacker, defender = campaign.character(blow.attacker), campaign.character(blow.defender)
        typed = attacker.typed or (defender.typed and bool(rules.blow_defence(blow).sides))
        if referee.would_ask(typed) and status(defender) is not Status.DEAD:
            return campaign
        campaign = _land_blow(campaign, referee)
    return campaign if campaign.wounds else _end_round(campaign, referee)


def _roll_fight_dice(campaign: Campaign, referee: Referee) -> Campaign:
    for fighter in campaign.fight.fighters:
        if not fighter.fled:
            campaign = need_statistics(campaign, referee, fighter.id)
    fight, present = campaign.fight, statuses(campaign)
    targets = choose_targets(fight.fighters, present)
    if not targets:
        raise Invalid("Nobody has a foe to attack. Add fighters, or end the fight.")
    opposed = {a: t for a, t in targets.items() if present[t] is Status.CONSCIOUS}
    parrying = {t for a, t in opposed.items() if not wielded(campaign.character(a)).ranged}
    rolls = {
        fighter.id: _fight_roll(campaign, referee, fighter, opposed.get(fighter.id))
        for fighter in fight.fighters
        if fighter.id in opposed or fighter.id in parrying
    }
    campaign = record(campaign, referee, Event.ROUND, f"Round {fight.round}.", rolls=())
    blows = []
    for fighter in fight.fighters:
        character = campaign.character(fighter.id)
        if fighter.id in targets:
            target = campaign.character(targets[fighter.id])
            campaign, won = _attack(campaign, referee, fighter, target, rolls)
            if won:
                blows.append(rules.blow(character, target))
        elif roll := rolls.get(fighter.id):
            text = f"{character.name} parries with {roll.total}."
            working = [_total_working(character, roll)]
            # A parry would give a hidden attacker away.
            attackers = [campaign.character(a) for a, t in opposed.items() if t == fighter.id]
            campaign = record(
                campaign,
                referee,
                Event.FIGHT,
                text,
                about=[character, *attackers],
                working=working,
                rolls=[roll],
            )
    fighters = tuple(
        replace(
            fighter,
            target=targets.get(fighter.id),
            finishing=fighter.id in targets and fighter.id not in opposed,
            points_by_round=(
                *fighter.points_by_round,
                sum(current_values(campaign.character(fighter.id)) or ()),
            ),
        )
        for fighter in fight.fighters
    )
    fight = replace(fight, fighters=fighters, blows=tuple(blows), mid_round=True)
    return replace(campaign, fight=fight)


def _fight_roll(
    campaign: Campaign, referee: Referee, fighter: Fighter, target_id: str | None
) -> Roll:
    character = campaign.character(fighter.id)
    dice = rules.fight_dice(character)

    def goal(modifier: int) -> str:
        target = campaign.fight.by_id.get(target_id or "")
        opposing = target and rules.opposing_dice(campaign, fighter, target)
        if not target or not opposing:
            return "only to parry"
        odds = contest_odds(dice + Dice((), modifier), opposing)
        name = campaign.character(target.id).name
        return f"{percent(odds[Outcome.SUCCESS])} to hit {name}, against {opposing}"

    return referee.roll(
        dice,
        who=character.name,
        why="shot" if wielded(character).ranged else "fight dice",
        typed=character.typed,
        modifier=fighter.modifier,
        goal=goal,
    )


def _total_working(character: Character, roll: Roll) -> Breakdown:
    return roll.working(character.name, Rule.MELEE, f"{wielded(character).name} skill")


def _attack(
    campaign: Campaign,
    referee: Referee,
    fighter: Fighter,
    target: Character,
    rolls: dict[str, Roll],
) -> tuple[Campaign, bool]:
    attacker = campaign.character(fighter.id)
    made = [rolls[attacker.id]] if attacker.id in rolls else []
    working = [_total_working(attacker, roll) for roll in made]
    if status(target) is not Status.CONSCIOUS:
        outcome, text = Outcome.SUCCESS, f"{attacker.name} strikes the unconscious {target.name}."
    else:
        if wielded(attacker).ranged:
            opposing = _range_roll(referee, fighter, attacker, made[0])
            made.append(opposing)
            working.append(
                opposing.working(f"{rules.RANGES[fighter.range_dice]} range", Rule.MELEE)
            )
            verbs = _SHOT_VERBS
        else:
            opposing = rolls[target.id]
            working.append(_total_working(target, opposing))
            verbs = _BLOW_VERBS
        outcome = contest(made[0].total, opposing.total)
        verb = verbs[outcome]
        text = f"{attacker.name} {verb} {target.name}, {made[0].total} to {opposing.total}."
    about = [attacker, target]
    campaign = record(
        campaign,
        referee,
        Event.ATTACK,
        text,
        about=about,
        outcome=outcome,
        working=working,
        rolls=made,
    )
    return campaign, outcome is Outcome.SUCCESS


def _range_roll(referee: Referee, fighter: Fighter, archer: Character, shot: Roll) -> Roll:
    def goal(modifier: int) -> str:
        odds = contest_odds(Dice((), shot.total), d6(fighter.range_dice, modifier))
        return f"{percent(odds[Outcome.SUCCESS])} that the shot of {shot.total} hits"

    why = f"range of {archer.name}'s shot"
    return referee.roll(d6(fighter.range_dice), who="GM", why=why, typed=False, goal=goal)


def _wound_goal(damage: Dice, defence: Dice) -> str:
    wounds = totals(damage).combine(totals(defence), wound_after_defence)
    return f"{percent(1 - wounds[0])} to wound, {wounds.mean():.1f} on average"


def _land_blow(campaign: Campaign, referee: Referee) -> Campaign:
    blow = campaign.fight.blows[0]
    campaign = replace(campaign, fight=replace(campaign.fight, blows=campaign.fight.blows[1:]))
    attacker, defender = campaign.character(blow.attacker), campaign.character(blow.defender)
    if status(defender) is Status.DEAD:
        return campaign
    weapon, armour = parse_dice(blow.damage), rules.blow_defence(blow)
    damage = referee.roll(
        weapon,
        who=attacker.name,
        why=f"damage to {defender.name}",
        typed=attacker.typed,
        goal=lambda modifier: _wound_goal(weapon + Dice((), modifier), armour),
    )
    working = damage.working("Wound", Rule.MELEE, f"{blow.weapon} bonus")
    absorbed = 0
    if armour != Dice():
        defence = referee.roll(
            armour,
            who=defender.name,
            why=f"defence against {damage.total}",
            typed=defender.typed,
            goal=lambda modifier: _wound_goal(Dice((), damage.total), armour + Dice((), modifier)),
        )
        absorbed = defence.total
        working = (
            working.plus(f"Defence, {defence.dice}", -defence.natural, Origin.DICE)
            .plus("Armour bonus", -defence.bonus, Origin.TEXT)
            .plus("GM's defence modifier", -defence.modifier, Origin.GM)
        )
    points = wound_after_defence(damage.total, absorbed)
    if points != working.total:
        working = working.noted(f"The wound is {points}: neither blow nor defence counts below 0.")
    figures = f"{damage.total} - {absorbed}" if absorbed > 0 else f"{damage.total}"
    result = f"a wound of {points}" if points else "absorbed"
    text = f"{attacker.name} hits {defender.name} for {figures}: {result}."
    about = [attacker, defender]
    campaign = record(
        campaign,
        referee,
        Event.BLOW,
        text,
        about=about,
        outcome=Outcome.SUCCESS if points else Outcome.FAILURE,
        points=points,
        working=[working],
    )
    if not points:
        return campaign
    return wound_actions.hurt(
        campaign,
        referee,
        character_id=defender.id,
        points=points,
        cause=attacker.name,
        by=attacker.id,
    )


def _end_round(campaign: Campaign, referee: Referee) -> Campaign:
    fight = campaign.fight
    fighters = []
    for fighter in fight.fighters:
        if fighter.conditions:
            character = campaign.character(fighter.id)
            for condition in fighter.conditions:
                if condition.rounds == 1:
                    text = f"{character.name} is no longer {condition.text}."
                    campaign = record(campaign, referee, Event.FIGHT, text, about=[character])
            lasting = [c for c in fighter.conditions if c.rounds != 1]
            conditions = tuple(replace(c, rounds=c.rounds and c.rounds - 1) for c in lasting)
            fighter = replace(fighter, conditions=conditions)
        fighters.append(fighter)
    campaign = replace(campaign, fight=replace(fight, round=fight.round + 1, mid_round=False))
    return with_fighters(campaign, fighters)
