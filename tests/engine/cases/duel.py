from engine.sting.melee.odds.duel import duel
from engine.sting.melee.odds.lineup import lineup_of
from tests.engine.sting.fights import described_fight


def run(given):
    lineup = lineup_of(described_fight([given["first"]], [given["second"]]))
    return {"first_wins": duel(*lineup.combatants).first}
