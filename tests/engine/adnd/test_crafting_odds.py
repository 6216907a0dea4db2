from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, erf, sqrt
from random import Random

import icepool
import pytest

from engine.adnd.crafting import ledger, odds
from engine.adnd.crafting.long_sums import chance_short
from engine.adnd.downtime import pass_days
from engine.state.crafting import Job, Quality, Span, State
from tests.engine.adnd.projects import project_of, worked, workshop
from tests.engine.table import play, rolled


def outlook_of(campaign):
    return odds.outlook(campaign, project_of(campaign))


def period_die(needs, score, step):
    return icepool.d20.map(lambda check: (icepool.d20 + score) * step if check <= needs else 0)


@pytest.mark.parametrize("seed", range(12))
def test_sums_equal_icepool(seed):
    random = Random(seed)
    needs, score = random.randint(1, 20), random.choice([0, 3, 14, 21, 60])
    tries = random.choice([1, 2, 3, 7, 20, 64 if score < 20 else 5])
    total = tries @ period_die(needs, score, 1)
    near = [round(total.mean() + total.sd() * step / 2) for step in range(-9, 10)]
    for goal in [0, 1, 2, total.max_outcome(), total.max_outcome() + 1, *near]:
        expected = float(total.probability("<", goal))
        assert chance_short(goal, tries, needs / 20, score) == pytest.approx(expected, abs=1e-11)


def test_a_long_sum_equals_the_count_by_inclusion_and_exclusion():
    dice, goal = 900, 9500
    ways = sum(
        (-1) ** over * comb(dice, over) * comb(goal - 1 - 20 * over, dice)
        for over in range((goal - 1 - dice) // 20 + 1)
    )
    assert chance_short(goal, dice, 1, 0) == pytest.approx(ways / 20**dice, abs=1e-11)


def test_the_dearest_item_by_the_day_follows_the_normal_limit():
    outlook = outlook_of(workshop(14, price_cp=10**11, quality=Quality.VERY_SIMPLE))
    day = period_die(14, 14, 5)
    for share in (0.1, 0.5, 0.9):
        days = int(odds.time_to(outlook, Span.DAY, share))
        lead = (days * float(day.mean()) - 10**11) / (float(day.sd()) * sqrt(days))
        assert (1 + erf(lead / sqrt(2))) / 2 == pytest.approx(share, abs=1e-4)


def test_weeks_with_days_left_over_equal_icepool():
    outlook = outlook_of(workshop(12, price_cp=5005, improvised=True))
    total = 2 @ period_die(10, 12, 100) + 4 @ period_die(10, 12, 10)
    assert odds.after(outlook, 2, 4).done == pytest.approx(float(total.probability(">=", 5005)))


@pytest.mark.parametrize(
    ("score", "job", "price"), [(11, Job.MAKE, 700), (14, Job.MAKE, 2400), (None, Job.REPAIR, 3000)]
)
def test_one_period_equals_every_roll_of_the_real_action(score, job, price):
    campaign = workshop(score, job=job, price_cp=price, quality=Quality.HIGH_QUALITY)
    outlook = outlook_of(campaign)
    results = [project_of(worked(campaign, *dice)) for dice in product(range(1, 21), repeat=2)]
    states, ends = Counter(project.state for project in results), odds.after(outlook, 1, 0)
    counted = [states[state] / 400 for state in (State.DONE, State.BOTCHED, State.BROKEN)]
    assert [ends.done, ends.botched, ends.broken] == pytest.approx(counted)
    times = [ledger.rows(p)[0].days / 7 for p in results if p.state is State.DONE]
    for part in (Fraction(1, parts) for parts in range(1, 9)):
        expected = sum(time <= part for time in times) / 400
        assert odds.done_within(outlook, Span.WEEK, part) == pytest.approx(expected)


def test_the_end_of_an_untrained_repair_equals_icepool():
    outlook = outlook_of(workshop(None, job=Job.REPAIR, price_cp=1000, improvised=True))

    def day(progress, check, second):
        if progress < 0 or progress >= 200:
            return progress
        return min(200, progress + second * 10) if check <= 8 else -2 if check > 18 else -1

    end = icepool.Die([0])
    for _ in range(20):
        end = icepool.map(day, end, icepool.d20, icepool.d20)
    ends = odds.in_the_end(outlook, Span.DAY)
    expected = [float(end.probability(state)) for state in (200, -1, -2)]
    assert [ends.done, ends.botched, ends.broken] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("score", "job", "price"), [(13, Job.MAKE, 1300), (None, Job.REPAIR, 3300)]
)
def test_the_preview_of_downtime_agrees_with_playing_it(score, job, price):
    campaign = workshop(score, job=job, price_cp=price, quality=Quality.VERY_SIMPLE)
    random, games = Random(1), 500
    done = sum(
        project_of(rolled(campaign, pass_days, random, days=10, project_ids=["item"])).state
        is State.DONE
        for _ in range(games)
    )
    assert done / games == pytest.approx(odds.after(outlook_of(campaign), 1, 3).done, abs=0.06)


def test_the_usual_time_counts_an_early_finish():
    outlook = outlook_of(workshop(19, price_cp=30, quality=Quality.VERY_SIMPLE))
    median = odds.time_to(outlook, Span.DAY, 0.5)
    assert median == Fraction(1, 4)
    assert odds.done_within(outlook, Span.DAY, Fraction(1, 5)) < 0.5


def test_hopeless_work_has_no_time():
    outlook = outlook_of(workshop(2, price_cp=100, improvised=True))
    assert odds.time_to(outlook, Span.WEEK, 0.5) is None


def test_barred_and_finished_work_has_no_outlook():
    assert outlook_of(workshop(None, price_cp=100, quality=Quality.COMPLEX)) is None
    done = play(workshop(14, price_cp=100), pass_days, [1, 20], days=7, project_ids=["item"])
    assert outlook_of(done) is None
