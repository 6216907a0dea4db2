"""The game date, and rest."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.actions.journal import record
from engine.actions.wounds import describe_points
from engine.errors import Invalid
from engine.phrases import MINUTES_A_DAY, counted, game_date
from engine.referee import Referee
from engine.rules import recovery
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.journal import Topic
from engine.state.record import MAX_MINUTE
from engine.state.settings import Settings

MAX_DAYS = 3650


def pass_minutes(campaign: Campaign, minutes: int) -> Campaign:
    if campaign.minute + minutes > MAX_MINUTE:
        raise Invalid(f"The calendar ends at {game_date(MAX_MINUTE)}.")
    return replace(campaign, minute=campaign.minute + minutes)


def set_date(campaign: Campaign, referee: Referee, *, minute: int) -> Campaign:
    if minute == campaign.minute:
        return campaign
    text = f"The date is set to {game_date(minute)}."
    return record(replace(campaign, minute=minute), referee, Topic.TIME, text)


def describe_rest(character: Character, days: int, settings: Settings) -> str:
    """What these days of rest would do for one character."""
    needed = recovery.days_to_recover(character, settings)
    if not needed:
        return "is dead" if needed is None else "is unhurt"
    after = recovery.rested(character, days, settings)
    parts = [f"ends at {describe_points(after, settings)}"]
    if settings.sting and (wakes := recovery.days_to_wake(character, settings)):
        parts.append(f"wakes on day {wakes}" if wakes <= days else "is still out")
    whole = needed <= days
    parts.append(f"is whole on day {needed}" if whole else f"needs {needed - days} more")
    return ", ".join(parts)


def give_rest(campaign: Campaign, referee: Referee, character_id: str, days: int) -> Campaign:
    """Heal one character. The caller moves the date."""
    before = campaign.character(character_id)
    campaign = campaign.with_character(recovery.rested(before, days, campaign.settings))
    if not recovery.days_to_recover(before, campaign.settings):
        return campaign
    outcome = describe_rest(before, days, campaign.settings)
    text = f"{before.name} rests {counted(days, 'day')}: {outcome}."
    return record(campaign, referee, Topic.TIME, text, about=[before])


def require_time_can_pass(campaign: Campaign, days: int) -> None:
    if not 1 <= days <= MAX_DAYS:
        raise Invalid(f"From 1 to {MAX_DAYS:,} days can pass at a time.")
    if campaign.wounds or campaign.fight.blows:
        raise Invalid("A blow or a wound is still waiting. Finish the round first.")


def rest(
    campaign: Campaign, referee: Referee, *, days: int, character_ids: Sequence[str] | None = None
) -> Campaign:
    """Days of complete rest, for the party unless others are named."""
    require_time_can_pass(campaign, days)
    campaign = pass_minutes(campaign, days * MINUTES_A_DAY)
    resting = [c.id for c in campaign.party] if character_ids is None else character_ids
    for character_id in resting:
        campaign = give_rest(campaign, referee, character_id, days)
    return record(campaign, referee, Topic.TIME, f"{counted(days, 'day')} of rest.")
