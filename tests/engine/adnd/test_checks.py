from random import Random

import pytest
from msgspec.structs import replace

from engine.adnd.checks.actions import ability_check, proficiency_check
from engine.adnd.party_checks.actions import party_check
from engine.adnd.party_checks.rules import Group, Subject
from engine.adnd.performance.actions import give_performance
from engine.adnd.performance.rules import tonight
from engine.adnd.skiing.actions import ski
from engine.core.errors import Invalid
from engine.core.phrases import duration
from engine.core.referee import Forbidden
from engine.format import codec
from engine.party.purse import give_coin
from engine.party.rest import rest
from engine.state.character import Ability, Pool
from engine.state.checks import Chase, Grade, Runner
from engine.state.settings import Settings
from engine.sting.chase import actions as chase
from engine.sting.chase.rules import Pursuit, fates
from engine.sting.skill_tests import actions as skill_tests
from engine.sting.skill_tests.rules import parse_attempt_minutes
from tests.engine.evening import BRANN, LIO, WREN, evening, scored
from tests.engine.table import campaign_of, last_entry, play, rolled

OUT = replace(LIO, statistics=(Pool(-1, 8), *LIO.statistics[1:]))


def test_only_failed_retries_aggravate_and_all_the_time_is_counted():
    random, campaign = Random(4), skill_tests.add_task(evening(), "Lock", 1)
    start, (task,) = campaign.minute, campaign.tasks
    for _ in range(300):
        if task.tie and random.random() < 0.7:
            campaign, retried = rolled(campaign, skill_tests.retry, random, task_id=task.id), True
        else:
            inputs = {"character_id": "wren", "task_id": task.id, "modifier": random.randint(-3, 6)}
            campaign, retried = rolled(campaign, skill_tests.attempt, random, **inputs), False
        before, (task,) = task, campaign.tasks
        assert task.dice - before.dice == (retried and not task.done and not task.tie)
    assert task.aggravation > 0
    assert task.minutes_spent == campaign.minute - start
    assert codec.decode(codec.encode(campaign)) == campaign


def test_a_retry_keeps_the_modifier_of_its_tie():
    campaign = play(evening(), skill_tests.attempt, [4, 7], character_id="brann", modifier=3)
    assert "8 against 7" in last_entry(play(campaign, skill_tests.retry, [5, 7])).text


def test_deleting_a_character_drops_their_ties_and_their_place_in_the_chase():
    campaign = chase.add_party(skill_tests.add_task(evening(), "Lock"), quarry=True)
    for task_id in ("quick", campaign.tasks[0].id):
        campaign = play(campaign, skill_tests.attempt, [7, 7], character_id="wren", task_id=task_id)
    assert [who for _, who in campaign.mentions()].count("wren") == 3
    assert len(skill_tests.tied_tasks(campaign.without("lio"))) == 2
    assert "wren" not in [who for _, who in campaign.without("wren").mentions()]


@pytest.mark.parametrize("minutes", [0, 1, 90, 1440, 3005])
def test_a_time_reads_back_as_it_is_written(minutes):
    assert parse_attempt_minutes(duration(minutes)) == minutes


@pytest.mark.parametrize("text", ["", "soon", "-5", "1.5 h", "9" * 90, "4000 days", "1 h " * 500])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(Invalid):
        parse_attempt_minutes(text)


def test_a_natural_20_fails_whatever_the_score():
    inputs = {"character_id": "brann", "ability": Ability.STRENGTH, "modifier": 9}
    assert "A 20 always fails" in last_entry(play(evening(), ability_check, [20], **inputs)).text


def test_the_unconscious_need_the_gms_word_and_sit_out_a_party_check():
    campaign = evening().with_character(OUT)
    with pytest.raises(Forbidden, match="Lio is out"):
        play(campaign, proficiency_check, [1], character_id="lio", name="Singing")
    after = play(campaign, party_check, [1], subject=Subject(Group.PROFICIENCY, "Singing"))
    assert last_entry(after).text == "Singing for the party: Hild succeeds."
    with pytest.raises(Invalid, match="Nobody in the party"):
        play(campaign, party_check, subject=Subject(Group.PROFICIENCY, "Instrument"))


def test_a_party_thief_check_is_held_to_the_ceiling():
    subject = Subject(Group.THIEF_SKILL, "open_locks")
    after = play(evening(), party_check, [96], subject=subject, modifier=90)
    assert last_entry(after).text == "Open Locks for the party: Wren fails."


def test_a_catch_is_the_first_turn_that_ends_with_no_gap():
    random = Random(1)
    for _ in range(500):
        pursuer, quarry, gap = random.randint(0, 9), random.randint(0, 9), random.randint(-5, 30)
        turns = (turn for turn in range(1, 50) if turn * pursuer >= gap + turn * quarry)
        assert Pursuit(pursuer, quarry, gap).caught_on == next(turns, None)


@pytest.mark.parametrize(("refuge", "safe"), [(200, True), (201, False)])
def test_the_refuge_wins_on_the_turn_of_the_catch(refuge, safe):
    runners = (Runner("a", "Hound", speed=50), Runner("b", "Hare", True, speed=40))
    (fate,) = fates(campaign_of(chase=Chase(runners, 50, refuge)))
    assert (fate.is_safe, fate.ends_on) == (safe, 5)


def test_a_character_runs_once_and_a_creature_as_often_as_wanted():
    campaign = evening()
    for name in ("wren", "Ogre", "ogre 60"):
        campaign = chase.add_runner(campaign, name, quarry=False)
    assert [(r.character, r.speed) for r in campaign.chase.runners[1:]] == [
        ("ogre", None),
        ("ogre", 60),
    ]
    with pytest.raises(Invalid, match="already in the chase"):
        chase.add_runner(campaign, "Wren", quarry=True)
    with pytest.raises(Invalid, match="needs a pursuer and a quarry"):
        play(campaign, chase.run_chase)


@pytest.mark.parametrize(("highest", "grade"), [(False, Grade.FAILED), (True, Grade.ENJOYABLE)])
def test_the_setting_says_which_talent_decides(highest, grade):
    campaign = evening(settings=Settings(bard_highest_roll_counts=highest))
    inputs = {"character_id": "lio", "talents": ["Instrument", "Singing"], "charisma": False}
    assert play(campaign, give_performance, [16, 15, 1], **inputs).venue.acts[0].grade is grade


def test_an_amateur_uses_one_talent():
    with pytest.raises(Forbidden, match="amateur"):
        play(evening(), give_performance, character_id="hild", talents=["Singing", "Bowyer"])


def test_a_night_is_over_by_the_next_day():
    inputs = {"character_id": "hild", "talents": ["Singing"]}
    campaign = play(play(evening(), give_performance, [8, 6], **inputs), rest, days=1)
    assert tonight(campaign) == ()
    assert len(play(campaign, give_performance, [8, 6], **inputs).venue.acts) == 1


def test_the_setting_says_how_many_successes_teach_skiing():
    campaign = campaign_of(BRANN, settings=Settings(ski_successes=1))
    for _ in range(12):
        campaign = play(campaign, ski, [1], character_id="brann")
    assert last_entry(campaign).text.endswith("needing 14 or less.")


def test_a_file_whose_quick_test_has_another_id_is_refused():
    data = codec.encode(skill_tests.new_quick_test(evening(), 3))
    with pytest.raises(Invalid, match="quick test"):
        codec.decode(data.replace(b'"quick"', b'"other"'))


def test_a_proficiency_is_not_mistaken_for_a_variant_listed_before_it():
    held = scored(**{"Survival (arctic)": 8, "Survival": 15})
    campaign = campaign_of(replace(WREN, proficiencies=held))
    for name, needs in (("Survival", 15), ("Arctic Survival", 8)):
        after = play(campaign, proficiency_check, [10], character_id="wren", name=name)
        assert last_entry(after).working[0].total == needs


def test_coin_given_or_charged_is_in_the_journal_and_on_the_sheet():
    campaign = play(evening(), give_coin, holder_id="wren", copper=500)
    campaign = play(campaign, give_coin, holder_id="wren", copper=-100)
    assert [entry.text for entry in campaign.journal.last(2)] == [
        "Wren receives 5 gp, and now has 5 gp.",
        "Wren spends 1 gp, and now has 4 gp.",
    ]
    assert [each.copper for each in campaign.character("wren").purse_movements] == [500, -100]
    for copper, cause in ((-401, "Wren has 4 gp"), (0, "at least 1 cp")):
        with pytest.raises(Invalid, match=cause):
            play(campaign, give_coin, holder_id="wren", copper=copper)
