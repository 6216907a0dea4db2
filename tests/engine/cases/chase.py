from engine.state.checks import Chase, Runner
from engine.sting.chase.actions import run_chase
from engine.sting.chase.rules import fates
from tests.engine.table import campaign_of, play


def run(given):
    runners = (
        Runner("hound", "Hound", speed=given["pursuer"]),
        Runner("hare", "Hare", quarry=True, speed=given["quarry"]),
    )
    (fate,) = fates(play(campaign_of(chase=Chase(runners, given["gap"])), run_chase))
    return {"caught_on_turn": fate.pursuit.caught_on}
