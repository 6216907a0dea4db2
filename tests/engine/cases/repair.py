from engine.adnd.crafting import ledger
from engine.adnd.crafting.actions import begin
from engine.state.crafting import Job
from tests.engine.adnd.projects import project_of, smith, worked, workshop_for_case
from tests.engine.table import play


def run(given):
    campaign = play(workshop_for_case(given, None, Job.REPAIR), begin, project_id="item")
    for score, *dice in given["attempts"]:
        if project_of(campaign).is_active:
            campaign = worked(campaign.with_character(smith(score)), *dice)
    project = project_of(campaign)
    totals = ledger.totals(project)
    return {
        "target_cp": totals.target_cp,
        "progress_cp": totals.progress_cp,
        "state": project.state,
    }
