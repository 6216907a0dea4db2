"""What can be printed."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from engine.adnd.climbing.party import latest_cliff
from engine.journal.visibility import as_players_see
from engine.state.campaign import Campaign
from engine.state.climbing import Cliff
from engine.state.record import get
from gui.files.printing.adventure import adventure_drafts
from gui.files.printing.character_sheet import character_sheet
from gui.files.printing.pages import Draft
from gui.files.printing.summaries import climb, crafting_ledger, party_summary
from gui.files.subjects import Printout
from gui.models.keys import Hotkey

# No id is empty, so this picks no single record.
EVERY = ""


class Subject(Struct, frozen=True):
    """`choices` gives ids with their names; `drafts` takes one of those ids."""

    choices: Callable[[Campaign], list[tuple[str, str]]]
    drafts: Callable[[Campaign, str], list[Draft]]
    if_none: str
    # It always has the GM's notes, and says so.
    for_gm: bool = False


def sheets_for_players(campaign: Campaign) -> Campaign:
    return replace(campaign, characters=tuple(as_players_see(who) for who in campaign.characters))


def _characters(campaign: Campaign) -> list[tuple[str, str]]:
    everyone = [(EVERY, "Every player character")] if campaign.players else []
    return everyone + [(who.id, who.name) for who in campaign.characters]


def _sheets(campaign: Campaign, chosen: str) -> list[Draft]:
    characters = [campaign.character(chosen)] if chosen else campaign.players
    return [partial(character_sheet, campaign, who) for who in characters]


def _projects(campaign: Campaign) -> list[tuple[str, str]]:
    each = [(project.id, project.name) for project in campaign.projects]
    return [(EVERY, "Every project"), *each] if each else []


def _ledger(campaign: Campaign, chosen: str) -> list[Draft]:
    return crafting_ledger(campaign, [p for p in campaign.projects if chosen in (EVERY, p.id)])


def _cliffs(campaign: Campaign) -> dict[str, Cliff]:
    """The one on show in the Climbing tab comes first."""
    return {cliff.id: cliff for cliff in (latest_cliff(campaign), *campaign.cliffs)}


SUBJECTS = {
    Printout.SHEET: Subject(
        _characters, _sheets, f"There is no character yet. {Hotkey.NEW_CHARACTER} adds one."
    ),
    Printout.PARTY: Subject(
        lambda campaign: [(EVERY, "The party")] if campaign.party else [],
        lambda campaign, _: party_summary(campaign),
        f"There is no player character yet. {Hotkey.NEW_CHARACTER} adds one.",
    ),
    Printout.LEDGER: Subject(
        _projects, _ledger, "There is no project yet. Start one on the Crafting tab."
    ),
    Printout.CLIMB: Subject(
        lambda campaign: [(cliff.id, cliff.name) for cliff in _cliffs(campaign).values()],
        lambda campaign, chosen: climb(campaign, _cliffs(campaign)[chosen]),
        "",
    ),
    Printout.ADVENTURE: Subject(
        lambda campaign: [(each.id, each.name) for each in campaign.adventures],
        lambda campaign, chosen: adventure_drafts(campaign, get(campaign.adventures, chosen)),
        "There is no adventure yet. Write one on the Adventure tab.",
        for_gm=True,
    ),
}
