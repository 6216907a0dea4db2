"""Hit points: AD&D's side of the Game protocol."""

from math import ceil

from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.core.referee import Referee
from engine.journal.writing import record
from engine.party.game import ENDINGS, OUTCOMES, Status
from engine.party.pools import raised
from engine.party.roster import ask_for_figure
from engine.state.campaign import Campaign
from engine.state.character import MAX_POINTS, MIN_POINTS, Character, Pool
from engine.state.journal import Event
from engine.state.settings import Settings

HIT_POINTS = "hp"
HEALED_IN_BED = 3


def pools(character: Character, settings: Settings) -> dict[str, Pool | None]:
    return {HIT_POINTS: character.hit_points}


def status(character: Character, settings: Settings) -> Status:
    down = character.hit_points and character.hit_points.current <= 0
    return Status.UNCONSCIOUS if down else Status.CONSCIOUS


def describe_points(character: Character) -> str:
    return f"{character.hit_points.current} hp" if character.hit_points else ""


def rested(character: Character, days: int, settings: Settings, in_bed: bool) -> Character:
    points = days * (HEALED_IN_BED if in_bed else 1)
    return replace(
        character, hit_points=character.hit_points and raised(character.hit_points, points)
    )


def days_to_recover(character: Character, settings: Settings, in_bed: bool) -> int:
    lost = character.hit_points.lost if character.hit_points else 0
    return ceil(lost / HEALED_IN_BED) if in_bed else lost


def _need_hit_points(referee: Referee, character: Character) -> Pool:
    if character.hit_points:
        return character.hit_points
    points = ask_for_figure(referee, character, "maximum of hit points", 1, MAX_POINTS)
    return Pool(points, points)


def hurt(
    campaign: Campaign, referee: Referee, *, character_id: str, points: int, cause: str, pool: str
) -> Campaign:
    character = campaign.character(character_id)
    before = _need_hit_points(referee, character)
    after = Pool(max(MIN_POINTS, before.current - points), before.maximum)
    return _set(campaign, referee, character, after, -points, f"loses {points} hp to {cause}")


def heal(
    campaign: Campaign, referee: Referee, *, character_id: str, points: int, pool: str
) -> Campaign:
    character = campaign.character(character_id)
    before = _need_hit_points(referee, character)
    if not before.lost:
        raise Invalid(f"{character.name} has lost no hit points.")
    points = min(points, before.lost)
    return _set(
        campaign, referee, character, raised(before, points), points, f"regains {points} hp"
    )


def _set(
    campaign: Campaign, referee: Referee, character: Character, pool: Pool, change: int, what: str
) -> Campaign:
    character = replace(character, hit_points=pool)
    state = status(character, campaign.settings) if change < 0 else Status.CONSCIOUS
    return record(
        campaign.with_character(character),
        referee,
        Event.WOUND if change < 0 else Event.HEALING,
        f"{character.name} {what}: {pool.current} of {pool.maximum}.",
        about=[character],
        outcome=OUTCOMES.get(state),
        points=abs(change),
        without_figures=f"{character.name} {what}{ENDINGS[state]}.",
    )
