from engine.odds.forecast import forecast
from engine.odds.lineup import lineup_of
from engine.state.fight import PARTY
from tests.engine.fights import described_fight


def run(given):
    lineup = lineup_of(described_fight(given["party"], given["foes"]))
    return {"party_wins": forecast(lineup).chance(PARTY)}
