"""The list of games. Nothing else that they share may import either of them."""

from functools import cache

from engine.adnd import hit_points
from engine.party.game import Game
from engine.state.settings import RuleSets
from engine.sting.wounds import game as wounds

GAMES: dict[RuleSets, Game] = {RuleSets.STING: wounds, RuleSets.ADND: hit_points}


@cache
def games_of(rule_sets: RuleSets) -> tuple[Game, ...]:
    return tuple(game for name, game in GAMES.items() if rule_sets in (name, RuleSets.BOTH))
