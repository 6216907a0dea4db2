"""The speed of the duel and the forecast, side by side with icepool and d20."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median

from engine.adnd.combat.odds.lineup import lineup_of as adnd_lineup_of
from engine.core import distribution
from engine.fight.fighters import leave
from engine.fight.forecast import arrays
from engine.fight.forecast.driver import forecast
from engine.state.fight import PARTY
from engine.sting import contest
from engine.sting.melee.odds import duel
from engine.sting.melee.odds.lineup import lineup_of as sting_lineup_of
from tests.benchmarks.figures import at_least, at_most, peak_megabytes
from tests.engine.adnd.fights import described_adnd_fight, orc_camp
from tests.engine.sting.fights import described_fight, four_against_six

WEAPONS = ("dagger", "club", "sword", "axe", "pole_axe")
ARMOURS = ("none", "leather", "chain")
_PEER_FIGHTS = 200
# Linear is 1 and quadratic 10. The rest allows for the noise in two timings.
_LINEAR = 1.25
# CPU time leaves other programs out, but Windows counts it in steps of 16 ms.
_clock = time.perf_counter if sys.platform == "win32" else time.process_time


def soldier(statistics=(12, 12, 12), weapon="sword", skill=2, armour="leather", shield=False):
    return {
        "statistics": statistics,
        "weapon": weapon,
        "skill": skill,
        "armour": armour,
        "shield": shield,
        "fight_dice": 2,
    }


def stranger(random, statistics=None):
    return soldier(
        statistics or [random.randint(4, 12) for _ in range(3)],
        random.choice(WEAPONS),
        random.randint(0, 3),
        random.choice(ARMOURS),
        random.random() < 0.25,
    )


def _timed(work):
    """The seconds that it takes from cold caches, and its answer."""
    for module in (distribution, contest, arrays, duel):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()
    start = _clock()
    answer = work()
    return _clock() - start, answer


def _best(work, repeats=5):
    return min((_timed(work) for _ in range(repeats)), key=lambda timing: timing[0])


def duel_ratio(first, second):
    from tests.benchmarks.peers import icepool_duel

    pair = sting_lineup_of(described_fight([first], [second])).combatants
    theirs, expected = _best(lambda: icepool_duel(*pair))
    ours, found = _best(lambda: duel.duel(*pair))
    assert abs(found.first - expected) < 1e-9
    return theirs / ours


def forecast_ratio(campaign):
    from tests.benchmarks.peers import d20_adnd_wins, d20_wins

    peer, lineup_of = (
        (d20_wins, sting_lineup_of) if campaign.settings.sting else (d20_adnd_wins, adnd_lineup_of)
    )
    theirs, expected = _best(lambda: peer(lineup_of(campaign), PARTY, _PEER_FIGHTS))
    ours, found = _best(lambda: forecast(lineup_of(campaign)))
    assert abs(found.chance(PARTY) - expected) < 2.5 / _PEER_FIGHTS**0.5
    return (found.fights / ours) / (_PEER_FIGHTS / theirs)


def armies(size):
    random = Random(1)
    kinds = [stranger(random) for _ in range(5)]
    return sting_lineup_of(described_fight(kinds * (size // 5), kinds * (size // 5)))


def adnd_strangers(random, *sizes):
    """Fighters like those of the rule cases."""
    attacks = (["1d8"], ["2d4"], ["1d6+1"], ["1d8+3"], ["1d6", "1d6"], ["1d3", "1d3", "1d6"])

    def stranger(most):
        return {
            "hit_points": random.randint(4, most),
            "armour_class": random.randint(2, 8),
            "thac0": random.randint(16, 20),
            "attacks": random.choice(attacks),
        }

    party, foes = sizes
    return described_adnd_fight(
        [stranger(30) for _ in range(party)], [stranger(30 * party // foes) for _ in range(foes)]
    )


def adnd_armies(size):
    return adnd_lineup_of(adnd_strangers(Random(1), size, size))


def seconds_a_fighter_round(size):
    lineup = armies(size)
    seconds, found = _best(lambda: forecast(lineup, fights=lineup.fights * 10 // size))
    rounds = sum(length * count for length, count in enumerate(found.lengths))
    return seconds / (rounds * len(lineup.combatants))


def forecast_megabytes(build):
    """The process's peak before and after."""
    lineup, before = build(50), peak_megabytes()
    forecast(lineup)
    return before, peak_megabytes()


def _fresh_peak_megabytes(build):
    code = f"from tests.benchmarks.odds import *; print(*forecast_megabytes({build.__name__}))"
    root = Path(__file__).parents[2]
    return map(float, subprocess.check_output([sys.executable, "-c", code], cwd=root).split())


def measure():
    # Unseeded, so that these are inputs that nothing was tuned to.
    random = Random()
    duels = [[stranger(random, (12, 12, 12)) for _ in range(2)] for _ in range(5)]
    fights = [
        described_fight(*([stranger(random) for _ in range(size)] for size in (4, 6)))
        for _ in range(3)
    ]
    before, after = _fresh_peak_megabytes(armies)
    return [
        at_least(
            "Exact duel, 12/12/12, cold: times icepool",
            duel_ratio(soldier(skill=3, armour="chain"), soldier(weapon="axe")),
            100,
        ),
        at_least(
            "Exact duel, 12/12/12, random arms, median of 5: times icepool",
            median(duel_ratio(*pair) for pair in duels),
            100,
        ),
        at_least(
            "Exact duel, 12/12/12, the worst pairing of arms: times icepool",
            duel_ratio(
                # No arms in the tables suit icepool better: these only ever wound for 1 to 3.
                soldier(weapon="fist", skill=3, armour="plate", shield=True),
                soldier(weapon="fist", armour="chain", shield=True),
            ),
            100,
        ),
        at_least(
            "Forecast, four against six: times a d20 loop", forecast_ratio(four_against_six()), 500
        ),
        at_least(
            "Forecast, random four against six, median of 3: times a d20 loop",
            median(map(forecast_ratio, fights)),
            500,
        ),
        at_most("Forecast, fifty against fifty: peak MB", after, 500),
        at_most("Forecast, fifty against fifty: MB added to the peak", after - before),
        at_most(
            "Forecast, time a fighter-round: fifty a side over five a side",
            seconds_a_fighter_round(50) / seconds_a_fighter_round(5),
            _LINEAR,
        ),
        *measure_adnd(random),
    ]


def measure_adnd(random):
    return [
        at_least(
            "AD&D forecast, four against five orcs and an ogre: times a d20 loop",
            forecast_ratio(leave(orc_camp(5), "piers")),
            500,
        ),
        at_least(
            "AD&D forecast, random four against six, median of 3: times a d20 loop",
            median(forecast_ratio(adnd_strangers(random, 4, 6)) for _ in range(3)),
            500,
        ),
        at_most(
            "AD&D forecast, fifty against fifty: peak MB",
            max(_fresh_peak_megabytes(adnd_armies)),
            200,
        ),
    ]
