"""The game date."""

from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.core.phrases import game_date
from engine.state.campaign import Campaign
from engine.state.record import MAX_MINUTE

MAX_DAYS = 3650


def pass_minutes(campaign: Campaign, minutes: int) -> Campaign:
    if campaign.minute + minutes > MAX_MINUTE:
        raise Invalid(f"The calendar ends at {game_date(MAX_MINUTE)}.")
    return replace(campaign, minute=campaign.minute + minutes)


def require_time_can_pass(campaign: Campaign, days: int) -> None:
    if not 1 <= days <= MAX_DAYS:
        raise Invalid(f"From 1 to {MAX_DAYS:,} days can pass at a time.")
    if campaign.wounds or campaign.fight.mid_round:
        raise Invalid("A die or a wound is still waiting. Finish the round first.")
