"""The list of games. Nothing else that they share may import either of them."""

from functools import cache

from engine.adnd import hit_points
from engine.party.game import Game
from engine.state.character import Character
from engine.state.settings import RuleSets, Settings
from engine.sting.wounds import game as wounds

GAMES: dict[RuleSets, Game] = {RuleSets.STING: wounds, RuleSets.ADND: hit_points}


@cache
def games_of(rule_sets: RuleSets) -> tuple[Game, ...]:
    return tuple(game for name, game in GAMES.items() if rule_sets in (name, RuleSets.BOTH))


def games_on_sheet(character: Character, settings: Settings) -> list[RuleSets]:
    """Those of the campaign's games that this sheet uses. A blank sheet is for all of them."""
    in_use = [name for name in GAMES if settings.uses(name)]
    return [name for name in in_use if GAMES[name].is_on_sheet(character)] or in_use
