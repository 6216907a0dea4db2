from random import Random

import pytest
from msgspec.structs import replace

from engine.adnd.crafting import ledger
from engine.adnd.crafting.actions import lose_materials, work
from engine.adnd.crafting.price_edits import name_and_price, put_price
from engine.adnd.crafting.projects import planned, set_abandoned
from engine.adnd.downtime import pass_days
from engine.core.errors import Invalid
from engine.core.phrases import game_day
from engine.core.referee import Forbidden
from engine.party.rest import Resting, rest
from engine.state.character import Pool
from engine.state.crafting import Hand, Job, Materials, Price, Quality, Span, State
from tests.engine.adnd.projects import ARROWS, SWORD, changed, project_of, worked, workshop
from tests.engine.evening import evening
from tests.engine.table import currents, last_entry, play, rolled

BOW = replace(ARROWS, id="bow", name="Bow", price_cp=300, span=Span.WEEK)


def days_begun(campaign, project_id):
    return [game_day(period.start) for period in project_of(campaign, project_id).periods]


def test_two_crafters_share_their_weeks():
    campaign = evening(projects=(SWORD, BOW))
    for project_id in ("sword", "sword", "bow", "bow", "bow", "sword"):
        campaign = worked(campaign, 20, project_id=project_id)
    assert days_begun(campaign, "sword") == days_begun(campaign, "bow") == [1, 8, 15]
    assert game_day(campaign.minute) == 22


def test_one_crafter_does_one_thing_at_a_time():
    campaign = evening(projects=(BOW, replace(ARROWS, materials=Materials.FREE)))
    campaign = worked(worked(campaign, 20, project_id="bow"), 20, project_id="arrows")
    assert days_begun(campaign, "arrows") == [8]


def test_nobody_works_in_days_that_went_on_rest_or_that_the_gm_rules_out():
    campaign = worked(evening(projects=(SWORD, BOW)), 20, project_id="sword")
    assert days_begun(worked(campaign, 20, project_id="bow", alongside=False), "bow") == [8]
    assert days_begun(worked(play(campaign, rest, days=2), 20, project_id="bow"), "bow") == [10]


def test_a_light_purse_is_emptied_only_on_the_gms_word():
    campaign = changed(evening(projects=(BOW,)), "bow", price_cp=3000)
    with pytest.raises(Forbidden, match="Hild has 1 gp, and needs 10 gp"):
        worked(campaign, 20, project_id="bow")
    campaign = worked(campaign, 20, project_id="bow", go_ahead=True)
    assert campaign.character("hild").purse_cp == 0
    assert ledger.totals(project_of(campaign, "bow")).paid_cp == 100


def test_the_gm_gives_the_number_and_price_that_the_rules_lack():
    campaign = workshop(None, quality=Quality.COMPLEX)
    campaign = worked(campaign, 3, 1, values=[3, "9 gp"], go_ahead=True)
    totals = ledger.totals(project_of(worked(campaign, 4)))
    assert (totals.progress_cp, totals.target_cp) == (200, 900)


def test_lost_materials_and_wages_come_from_the_patrons_purse():
    hired = replace(SWORD, price_cp=900, crafter=None, patron="brann", hand=Hand("Odo", 12, 10))
    campaign = worked(evening(projects=(hired,)), 13, project_id="sword")
    campaign = play(campaign, lose_materials, values=["half"], project_id="sword", position=0)
    assert [m.copper for m in campaign.character("brann").purse_movements] == [-300, -70, -150]
    assert ledger.totals(project_of(campaign, "sword")).paid_cp == 520


def test_abandoned_work_waits_until_it_is_taken_up():
    campaign = play(workshop(14, price_cp=9000), set_abandoned, project_id="item", abandoned=True)
    with pytest.raises(Invalid, match="abandoned"):
        worked(campaign, 1, 1)
    campaign = play(campaign, set_abandoned, project_id="item", abandoned=False)
    assert project_of(worked(campaign, 1, 1)).state is State.OPEN


def test_downtime_works_odd_days_by_the_day_and_rests_after_the_finish():
    campaign = evening(projects=(SWORD,))
    brann = campaign.character("brann")
    campaign = campaign.with_character(replace(brann, statistics=(Pool(2, 12),) * 3))
    campaign = play(campaign, pass_days, [1, 19, 20, 1, 1], days=12, project_ids=["sword"])
    assert days_begun(campaign, "sword") == [1, 8, 9]
    assert currents(campaign, "brann") == [3, 3, 3]
    assert "12 days" in last_entry(campaign).text


def test_downtime_copies_no_list_for_those_whom_it_does_not_change():
    campaign = evening()
    after = play(campaign, pass_days, days=7, resting=[each.id for each in campaign.party])
    assert after.minute > campaign.minute
    assert after.characters is campaign.characters


def test_downtime_stops_at_a_botch_and_refuses_two_tasks():
    campaign = workshop(None, job=Job.REPAIR, price_cp=9000)
    botched = play(campaign, pass_days, [11], days=21, project_ids=["item"])
    assert days_begun(botched, "item") == [1]
    with pytest.raises(Invalid, match="two things"):
        play(campaign, pass_days, days=7, resting=["smith"], project_ids=["item"])


@pytest.mark.parametrize("seed", range(10))
def test_the_ledger_agrees_with_the_purse_and_the_date(seed):
    random = Random(seed)
    before = campaign = workshop(random.randint(5, 19), price_cp=random.choice([7, 300, 4000]))
    while project_of(campaign).is_active:
        campaign = changed(campaign, span=random.choice(list(Span)))
        campaign = rolled(campaign, work, random, project_id="item")
    totals = ledger.totals(project_of(campaign))
    assert campaign.minute - before.minute == pytest.approx(totals.days * 1440, abs=1)
    assert before.characters[0].purse_cp - campaign.characters[0].purse_cp == totals.paid_cp


def test_a_plan_takes_the_campaigns_price_and_the_one_with_the_trade():
    campaign = put_price(evening(), Price("long bow", 6000))
    project = planned(campaign, "Long bow", crafter=campaign.character("wren"))
    assert (project.price_cp, project.crafter, project.proficiency) == (6000, "hild", "Bowyer")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Flute 2gp 5sp", ("Flute", 250)),
        ("Crown, 3,500 GP", ("Crown", 350_000)),
        ("Ladder 10 ft", ("Ladder 10 ft", None)),
    ],
)
def test_a_name_and_its_price_are_told_apart(text, expected):
    assert name_and_price(text) == expected


@pytest.mark.parametrize(
    ("item", "quality"),
    [
        ("Two dozen arrows", Quality.VERY_SIMPLE),
        ("Courtier's doublet", Quality.HIGH_QUALITY),
        ("Lock", Quality.COMPLEX),
        ("Clock", Quality.TYPICAL),
        ("Bell rope", Quality.TYPICAL),
    ],
)
def test_the_rule_texts_examples_start_at_their_quality(item, quality):
    assert planned(evening(), item).quality is quality


def test_only_a_plain_part_of_a_day_is_a_fraction():
    texts = [ledger.time_text(days) for days in (1 / 15, 7 / 8, 7 / 27)]
    assert texts == ["1/15 day", "7/8 day", "0.26 days"]


def all_hurt(*projects):
    campaign = evening(projects=projects)
    for member in campaign.party:
        campaign = campaign.with_character(replace(member, hit_points=Pool(1, 60)))
    return campaign


def hit_points(campaign):
    return {member.id: member.hit_points.current for member in campaign.party}


def test_the_others_rest_while_one_crafts():
    after = worked(all_hurt(SWORD), 20, project_id="sword")
    assert hit_points(after) == {"brann": 1, "wren": 8, "hild": 8, "lio": 8}
    assert "Meanwhile Wren" in last_entry(after).text
    in_bed = Resting(True, frozenset({"lio"}))
    after = worked(all_hurt(SWORD), 20, project_id="sword", resting=in_bed)
    assert hit_points(after) == {"brann": 1, "wren": 22, "hild": 22, "lio": 1}


@pytest.mark.parametrize(
    ("left_out", "begins", "points"), [({"hild"}, 1, [1, 8, 1, 8]), (set(), 8, [8, 15, 8, 15])]
)
def test_nobody_both_heals_and_works_in_the_same_days(left_out, begins, points):
    resting = Resting(left_out=frozenset(left_out))
    campaign = worked(all_hurt(SWORD, BOW), 20, project_id="sword", resting=resting)
    campaign = worked(campaign, 20, project_id="bow")
    assert (days_begun(campaign, "bow"), list(hit_points(campaign).values())) == ([begins], points)


def test_parts_of_a_week_add_up_to_whole_days_of_rest():
    quick = replace(SWORD, price_cp=1500)
    campaign = all_hurt(quick, BOW).with_character(evening().character("hild"))
    campaign = worked(campaign, 1, 6, project_id="sword")
    assert campaign.character("wren").hit_points.current == 1 + 3
    campaign = worked(campaign, 20, project_id="bow")
    assert campaign.character("wren").hit_points.current == 1 + 7
    assert campaign.character("brann").hit_points.current == 1 + 3


def test_downtime_rests_all_who_do_not_work():
    after = play(all_hurt(SWORD), pass_days, [20], days=7, project_ids=["sword"], in_bed={"lio"})
    assert hit_points(after) == {"brann": 1, "wren": 8, "hild": 8, "lio": 22}
