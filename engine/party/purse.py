"""Coin that goes into a purse or out of it."""

from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.core.money import format_money
from engine.core.referee import Referee
from engine.journal.writing import record
from engine.state.campaign import Campaign
from engine.state.character import PurseMovement
from engine.state.journal import Event


def move_coin(campaign: Campaign, character_id: str, copper: int, reason: str) -> Campaign:
    """Pay into the purse, or out of it if negative, and list the movement on the sheet."""
    character = campaign.character(character_id)
    if character.purse_cp + copper < 0:
        raise Invalid(
            f"{character.name} has {format_money(character.purse_cp)}, "
            f"and this costs {format_money(-copper)}."
        )
    if not copper:
        return campaign
    movements = (*character.purse_movements, PurseMovement(campaign.minute, reason, copper))
    return campaign.with_character(
        replace(character, purse_cp=character.purse_cp + copper, purse_movements=movements)
    )


def give_coin(campaign: Campaign, referee: Referee, *, character_id: str, copper: int) -> Campaign:
    """Coin that the GM hands out, or charges if negative."""
    if not copper:
        raise Invalid("The sum must be at least 1 cp.")
    reason, verb = ("Received", "receives") if copper > 0 else ("Spent", "spends")
    campaign = move_coin(campaign, character_id, copper, reason)
    character = campaign.character(character_id)
    amount, purse = format_money(abs(copper)), format_money(character.purse_cp)
    text = f"{character.name} {verb} {amount}, and now has {purse}."
    return record(campaign, referee, Event.SHEET, text, about=[character])
