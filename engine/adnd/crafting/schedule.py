"""When a period of work begins.

Periods worked one at a time form a run, which lasts until something else moves the date. Within a
run crafters work side by side, each as soon as free.
"""

from engine.adnd.crafting.ledger import end_of, last_worked
from engine.state.campaign import Campaign
from engine.state.crafting import Project, State


def run_start(campaign: Campaign) -> int:
    """Where the run that reaches the present began, or the present if there is none."""
    for project in campaign.projects:
        for last in project.periods[-1:]:
            if last.run_start is not None and end_of(project, last) == campaign.minute:
                return min(last.run_start, campaign.minute)
    return campaign.minute


def next_start(campaign: Campaign, project: Project) -> int:
    """The earliest moment of the present run at which both the item and its crafter are free."""
    start = run_start(campaign)
    if project.state is not State.PLANNED:
        start = max(start, last_worked(project))
    if project.crafter and start < campaign.minute:
        name = campaign.character(project.crafter).name
        for other in campaign.projects:
            if last := next((p for p in reversed(other.periods) if p.who == name), None):
                start = max(start, end_of(other, last))
    return min(start, campaign.minute)
