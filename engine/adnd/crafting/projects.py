"""Planning, changing and giving up projects."""

from msgspec.structs import replace

from engine.adnd.crafting import prices
from engine.adnd.crafting.rules import likely_quality
from engine.adnd.sheet import proficiencies
from engine.core.errors import Invalid
from engine.core.referee import Referee
from engine.journal.writing import record
from engine.state.belongings import Item
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.crafting import Hand, Job, Materials, Project
from engine.state.journal import Event
from engine.state.record import drop, find, get, new_id, put

_TRADES_WITHOUT_ITEMS = ("craft instrument", "pottery", "stonemasonry")


def save_project(campaign: Campaign, project: Project) -> Campaign:
    return replace(campaign, projects=put(campaign.projects, project))


def delete_project(campaign: Campaign, project_id: str) -> Campaign:
    """The journal and the purse keep what it did."""
    return replace(campaign, projects=drop(campaign.projects, project_id))


def likely_proficiency(character: Character, item: str) -> str:
    """The trade that makes a book item, or for any other item the first trade on the sheet."""
    book = prices.book_item(item)
    if book and book.trade:
        held = proficiencies.held(character, book.trade)
        return held.name if held else ""
    trades = {*(line.trade.casefold() for line in prices.book_items()), *_TRADES_WITHOUT_ITEMS}
    names = (proficiency.name for proficiency in character.proficiencies)
    return next((name for name in names if proficiencies.split_name(name)[0] in trades), "")


def planned(
    campaign: Campaign, name: str, price_cp: int | None = None, crafter: Character | None = None
) -> Project:
    """A new project, filled in from the price list, for `crafter` or one who has the trade."""
    line, book = prices.look_up(name, campaign.prices), prices.book_item(name)
    if price_cp is None:
        price_cp = line.price_cp if line else 0
    quality = book.quality if book else likely_quality(name)
    project = Project(new_id(), line.name if line else name, price_cp=price_cp, quality=quality)
    people = [crafter] if crafter and not crafter.is_template else []
    people += campaign.party
    skilled = (c for c in people if book and likely_proficiency(c, name))
    chosen = next(skilled, people[0] if people else None)
    return with_crafter(project, chosen) if chosen else with_hand(project)


def another(project: Project) -> Project:
    """A fresh project with the same plan."""
    fresh = Project(new_id(), project.name)
    history = ("id", "state", "abandoned", "started", "materials_paid_cp", "periods")
    return replace(project, **{field: getattr(fresh, field) for field in history})


def with_job(project: Project, job: Job) -> Project:
    """A repair need not cost anything, so it starts as free."""
    if job is project.job:
        return project
    materials = Materials.PAID if job is Job.MAKE else Materials.FREE
    return replace(project, job=job, materials=materials)


def with_crafter(project: Project, character: Character) -> Project:
    if character.id == project.crafter:
        return project
    held = proficiencies.held(character, project.proficiency) if project.proficiency else None
    proficiency = held.name if held else likely_proficiency(character, project.name)
    return replace(project, crafter=character.id, proficiency=proficiency, hand=None, patron=None)


def with_hand(project: Project) -> Project:
    """Whoever had the project pays the hand."""
    hand = project.hand or Hand()
    return replace(project, crafter=None, proficiency="", hand=hand, patron=project.owner)


def people_of(campaign: Campaign, project: Project) -> list[Character]:
    owner = find(campaign.characters, project.owner)
    return [owner] if owner else []


def set_abandoned(
    campaign: Campaign, referee: Referee, *, project_id: str, abandoned: bool
) -> Campaign:
    """Give a project up, or take it up again. Nothing is refunded."""
    project = get(campaign.projects, project_id)
    if not (project.is_active if abandoned else project.abandoned):
        raise Invalid(f"{project.name} is not {'under way' if abandoned else 'abandoned'}.")
    campaign = save_project(campaign, replace(project, abandoned=abandoned))
    text = f"Work on {project.name} is {'abandoned' if abandoned else 'taken up again'}."
    return record(campaign, referee, Event.CRAFT, text, about=people_of(campaign, project))


def repair_of(campaign: Campaign, item: Item, owner: Character | None) -> Project:
    """The item stays with its owner meanwhile."""
    return with_job(planned(campaign, item.name, item.value_cp, owner), Job.REPAIR)
