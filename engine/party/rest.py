"""Days of rest."""

from collections.abc import Sequence
from functools import partial

from engine.core.phrases import MINUTES_A_DAY, counted, listed, parse_whole
from engine.core.referee import Referee
from engine.journal.writing import record
from engine.party.health import days_to_recover, days_to_wake, describe_points, rested
from engine.party.time import MAX_DAYS, pass_minutes, require_time_can_pass
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.journal import Event
from engine.state.settings import Settings


def describe_rest(character: Character, days: int, settings: Settings) -> str:
    """What these days of rest would do for one character."""
    needed = days_to_recover(character, settings)
    if not needed:
        return "is dead" if needed is None else "is unhurt"
    after = rested(character, days, settings)
    parts = [f"ends at {describe_points(after, settings)}"]
    if wakes := days_to_wake(character, settings):
        parts.append(f"wakes on day {wakes}" if wakes <= days else "is still out")
    whole = needed <= days
    parts.append(f"is whole on day {needed}" if whole else f"needs {needed - days} more")
    return ", ".join(parts)


def give_rest(campaign: Campaign, referee: Referee, character_id: str, days: int) -> Campaign:
    """Heal one character. The caller moves the date."""
    before = campaign.character(character_id)
    campaign = campaign.with_character(rested(before, days, campaign.settings))
    if not days_to_recover(before, campaign.settings):
        return campaign
    outcome = describe_rest(before, days, campaign.settings)
    rests = f"{before.name} rests {counted(days, 'day')}"
    return record(
        campaign,
        referee,
        Event.TIME,
        f"{rests}: {outcome}.",
        about=[before],
        without_figures=f"{rests}.",
    )


def rest(
    campaign: Campaign,
    referee: Referee,
    *,
    days: int | None = None,
    character_ids: Sequence[str] | None = None,
) -> Campaign:
    """Days of complete rest, for the party unless others are named. Without `days`, it asks."""
    if days is None:
        names = [campaign.character(each).name for each in character_ids or ()]
        question = f"How many days does {listed(names) or 'the party'} rest?"
        days = referee.ask(question, partial(parse_whole, low=1, high=MAX_DAYS))
    require_time_can_pass(campaign, days)
    campaign = pass_minutes(campaign, days * MINUTES_A_DAY)
    resting = [c.id for c in campaign.party] if character_ids is None else character_ids
    for character_id in resting:
        campaign = give_rest(campaign, referee, character_id, days)
    return record(campaign, referee, Event.TIME, f"{counted(days, 'day')} of rest.")
