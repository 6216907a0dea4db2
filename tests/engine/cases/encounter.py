from engine.fight.forecast.driver import forecast
from engine.state.fight import PARTY
from engine.sting.melee.odds.lineup import lineup_of
from tests.engine.sting.fights import described_fight


def run(given):
    lineup = lineup_of(described_fight(given["party"], given["foes"]))
    return {"party_wins": forecast(lineup).chance(PARTY)}
