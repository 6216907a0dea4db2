from engine.adnd.combat.odds.lineup import lineup_of
from engine.fight.forecast.driver import forecast
from engine.state.fight import PARTY
from tests.engine.adnd.fights import described_adnd_fight


def run(given):
    lineup = lineup_of(described_adnd_fight(given["party"], given["foes"]))
    return {"party_wins": forecast(lineup).chance(PARTY)}
