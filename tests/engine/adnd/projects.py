"""Projects and their crafters, for tests."""

from msgspec.structs import replace

from engine.adnd.crafting.actions import work
from engine.adnd.crafting.projects import save_project
from engine.state.character import Proficiency
from engine.state.crafting import Job, Project, Quality, Span
from engine.state.record import get
from tests.engine.table import campaign_of, character, play

SWORD = Project(
    "sword", "Two-handed sword", price_cp=5000, quality=Quality.HIGH_QUALITY,
    crafter="brann", proficiency="Weaponsmithing",
)  # fmt: skip
ARROWS = Project(
    "arrows", "Arrows", price_cp=30, quality=Quality.VERY_SIMPLE,
    crafter="hild", proficiency="Bowyer", span=Span.DAY,
)  # fmt: skip
LOCK = Project("lock", "Lock", Job.REPAIR, 2000, Quality.COMPLEX, crafter="wren")


def smith(score):
    """Rich enough for any materials, and untrained without a score."""
    held = () if score is None else (Proficiency("Smithing", score=score),)
    return character("Smith", proficiencies=held, purse_cp=10**11)


def workshop(score, **fields):
    """A campaign with one smith and one project, whose id is `item`."""
    project = Project("item", "Item", crafter="smith", proficiency="Smithing", **fields)
    return campaign_of(smith(score), projects=(project,))


def workshop_for_case(given, score, job):
    plan = {"quality": Quality(given["quality"]), "span": Span(given["period"])}
    return workshop(
        score, job=job, price_cp=given["price_cp"], improvised=given["improvised"], **plan
    )


def project_of(campaign, project_id="item"):
    return get(campaign.projects, project_id)


def changed(campaign, project_id="item", **fields):
    return save_project(campaign, replace(project_of(campaign, project_id), **fields))


def worked(campaign, *dice, project_id="item", **options):
    return play(campaign, work, dice, project_id=project_id, **options)
