"""Damage and healing that the GM hands out, in whichever game counts them."""

from functools import partial

from engine.core.dice import Dice
from engine.core.errors import Invalid
from engine.core.phrases import parse_whole
from engine.core.referee import Referee
from engine.journal.writing import free_roll
from engine.party.game import Game
from engine.party.games import games_of
from engine.state.campaign import Campaign
from engine.state.character import MAX_POINTS, Character
from engine.state.settings import Settings

# Points, dice to roll for them, or None to ask.
Amount = int | Dice | None


def pool_names(settings: Settings) -> list[str]:
    anyone = Character("-", "-")
    return [name for game in games_of(settings.rule_sets) for name in game.pools(anyone, settings)]


def game_for(character: Character, settings: Settings, pool: str = "") -> Game:
    """The game that has this pool; without one, the first that the sheet has figures for."""
    games = games_of(settings.rule_sets)
    for game in games:
        pools = game.pools(character, settings)
        if pool in pools if pool else any(pools.values()):
            return game
    return games[0]


def hurt(
    campaign: Campaign,
    referee: Referee,
    *,
    character_id: str,
    points: Amount = None,
    pool: str = "",
    cause: str = "direct damage",
) -> Campaign:
    character = campaign.character(character_id)
    campaign, given = _points(campaign, referee, character, points, "Damage to")
    if given < 1:
        return campaign
    return game_for(character, campaign.settings, pool).hurt(
        campaign, referee, character_id=character_id, points=given, cause=cause, pool=pool
    )


def heal(
    campaign: Campaign,
    referee: Referee,
    *,
    character_id: str,
    points: Amount = None,
    pool: str = "",
) -> Campaign:
    character = campaign.character(character_id)
    campaign, given = _points(campaign, referee, character, points, "Points of healing for")
    if given < 1:
        return campaign
    return game_for(character, campaign.settings, pool).heal(
        campaign, referee, character_id=character_id, points=given, pool=pool
    )


def _points(
    campaign: Campaign, referee: Referee, character: Character, amount: Amount, question: str
) -> tuple[Campaign, int]:
    if isinstance(amount, Dice):
        campaign, roll = free_roll(campaign, referee, amount, about=[character])
        return campaign, roll.total
    if amount is None:
        read = partial(parse_whole, low=1, high=MAX_POINTS)
        return campaign, referee.ask(f"{question} {character.name}?", read)
    if amount < 1:
        raise Invalid("Damage and healing are 1 point or more.")
    return campaign, amount
