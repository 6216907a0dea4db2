from engine.adnd.crafting import ledger
from engine.adnd.crafting.actions import begin
from engine.state.crafting import Job, State
from tests.engine.adnd.projects import project_of, worked, workshop_for_case
from tests.engine.table import play


def run(given):
    campaign = play(workshop_for_case(given, given["score"], Job.MAKE), begin, project_id="item")
    for dice in given["rolls"]:
        if project_of(campaign).is_active:
            campaign = worked(campaign, *dice)
    project = project_of(campaign)
    totals = ledger.totals(project)
    return {
        "materials_cp": totals.materials_cp,
        "progress_cp": totals.progress_cp,
        "done": project.state is State.DONE,
        "days": totals.days,
    }
