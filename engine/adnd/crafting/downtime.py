"""Downtime: days in which each character rests, works on a project, or does neither."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct

from engine.adnd.checks.rules import needs_text
from engine.adnd.crafting import ledger, odds, rules
from engine.adnd.crafting.actions import get_ready, obstacle, work_period
from engine.core.errors import Invalid
from engine.core.money import format_money
from engine.core.phrases import MINUTES_A_DAY, counted, game_date, listed, percent
from engine.core.referee import Referee
from engine.journal.writing import record
from engine.party.health import days_to_recover
from engine.party.rest import give_rest
from engine.party.time import pass_minutes, require_time_can_pass
from engine.state.campaign import Campaign
from engine.state.character import Character, Kind
from engine.state.crafting import Materials, Outcome, Project, Span, State
from engine.state.journal import Event
from engine.state.record import get

_MOST_NAMED = 4


class Participant(Struct, frozen=True):
    """A character, or else the hired hand of the one project."""

    id: str
    name: str
    character: Character | None
    projects: list[Project]


def participants(campaign: Campaign) -> list[Participant]:
    """The party, NPCs who are hurt, anyone else with a project, and the hired hands."""
    work: dict[str, list[Project]] = defaultdict(list)
    hands = []
    for project in campaign.projects:
        if project.is_active and project.crafter:
            work[project.crafter].append(project)
        elif project.is_active and project.hand:
            hands.append(Participant(project.id, project.hand.name, None, [project]))
    others = [
        character
        for character in campaign.characters
        if character.kind is not Kind.PLAYER
        and (
            character.id in work
            or (character.kind is Kind.NPC and days_to_recover(character, campaign.settings))
        )
    ]
    return [
        *(Participant(c.id, c.name, c, work.get(c.id, [])) for c in campaign.party + others),
        *hands,
    ]


def usual_project(campaign: Campaign, projects: Sequence[Project]) -> Project | None:
    """Which of someone's projects to suggest: never a risky one, and a begun one first."""
    workable = (
        project
        for project in sorted(projects, key=lambda project: project.state is State.PLANNED)
        if (who := rules.worker(campaign, project))
        and not rules.is_risky(project, who)
        and not obstacle(campaign, project)
    )
    return next(workable, None)


def describe_work(campaign: Campaign, project: Project, days: int) -> tuple[str, str]:
    """What these days may bring a project, and the checks and coin that they take."""
    weeks, single_days = rules.periods_in(days, project.span)
    spans = ((weeks, "weekly check"), (single_days, "daily check"))
    parts = ["Up to " + listed(counted(count, noun) for count, noun in spans if count)]
    if project.state is State.PLANNED and project.materials is Materials.PAID:
        parts.append(f"{format_money(rules.materials_cp(project))} for materials")
    if project.hand and project.hand.daily_wage_cp:
        parts.append(f"up to {format_money(project.hand.daily_wage_cp * days)} in wages")
    if (outlook := odds.outlook(campaign, project)) is None:
        return obstacle(campaign, project) or "The first roll asks for what is missing", parts[0]
    ends = odds.after(outlook, weeks, single_days)
    answer = f"{percent(ends.done)} to finish"
    if outlook.risky:
        answer += f", {percent(ends.broken)} to break it, {percent(ends.botched)} to botch it"
    return answer, "; ".join([needs_text(outlook.needs).capitalize(), ", ".join(parts).lower()])


def pass_days(
    campaign: Campaign,
    referee: Referee,
    *,
    days: int,
    resting: Sequence[str] | None = None,
    in_bed: Collection[str] = (),
    project_ids: Sequence[str] = (),
) -> Campaign:
    """Everyone spends the same days. A crafter whose work ends early rests the whole days left.

    Unless `resting` names others, all of the party rest who do not work.
    """
    require_time_can_pass(campaign, days)
    crafters = [get(campaign.projects, project_id).crafter for project_id in project_ids]
    if resting is None:
        resting = [member.id for member in campaign.party if member.id not in crafters]
    busy = [*resting, *filter(None, crafters)]
    if len(set(busy)) < len(busy) or len(set(project_ids)) < len(project_ids):
        raise Invalid("Nobody can do two things in the same days.")
    start = campaign.minute
    campaign = pass_minutes(campaign, days * MINUTES_A_DAY)
    for project_id, crafter in zip(project_ids, crafters, strict=True):
        campaign, stopped = _work_through(campaign, referee, project_id, start, days)
        if crafter and (spare := (campaign.minute - stopped) // MINUTES_A_DAY):
            campaign = give_rest(campaign, referee, crafter, spare)
    for character_id in resting:
        campaign = give_rest(campaign, referee, character_id, days, character_id in in_bed)
    text = f"{counted(days, 'day')} of downtime, until {game_date(campaign.minute)}."
    return record(campaign, referee, Event.TIME, text + _results(campaign, project_ids))


def _work_through(
    campaign: Campaign, referee: Referee, project_id: str, minute: int, days: int
) -> tuple[Campaign, int]:
    """Also gives the minute at which the work stopped."""
    campaign = get_ready(campaign, referee, project_id, minute)
    weeks, single_days = rules.periods_in(days, get(campaign.projects, project_id).span)
    for span in [Span.WEEK] * weeks + [Span.DAY] * single_days:
        campaign = work_period(campaign, referee, project_id, span, minute)
        project = get(campaign.projects, project_id)
        minute = ledger.end_of(project, project.periods[-1])
        if not project.is_active or project.periods[-1].outcome is Outcome.BOTCHED:
            break
    return campaign, minute


def _results(campaign: Campaign, project_ids: Sequence[str]) -> str:
    projects = [get(campaign.projects, project_id) for project_id in project_ids]
    parts = [f"{project.name} ({ledger.status(project).lower()})" for project in projects]
    return f" Work: {listed(parts, _MOST_NAMED)}." if parts else ""
