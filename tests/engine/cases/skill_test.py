from engine.state.character import Skill
from engine.sting.skill_tests.actions import add_task, attempt, retry
from tests.engine.table import campaign_of, character, play


def run(given):
    hero = character("Hero", skills=(Skill("Knack", given["skill"]),))
    campaign = add_task(campaign_of(hero), "Task", given["difficulty"])
    (task,), outcomes = campaign.tasks, []
    for dice in given["rolls"]:
        if task.done:
            break
        if task.tie:
            campaign = play(campaign, retry, dice, task_id=task.id)
        else:
            campaign = play(
                campaign, attempt, dice, character_id="hero", skill="Knack", task_id=task.id
            )
        (task,) = campaign.tasks
        outcomes.append("tie" if task.tie else "success" if task.done else "failure")
    return {"outcomes": outcomes, "difficulty": task.dice, "minutes": task.minutes_spent}
