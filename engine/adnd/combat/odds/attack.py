"""The exact odds of one attack."""

from engine.adnd.combat import rules
from engine.adnd.combat.attacks import Swing
from engine.core.distribution import totals
from engine.fight.forecast.result import Attack


def attack_odds(swing: Swing) -> Attack:
    harms = rules.does_damage(swing.dice)
    dealt = totals(swing.dice.bare).map(lambda natural: swing.damage(natural) * harms)
    shares = tuple(dealt[points] for points in range(max(dealt.weights) + 1))
    return Attack(rules.hit_chance(swing.needs()), 0.0, shares, dealt.mean())
