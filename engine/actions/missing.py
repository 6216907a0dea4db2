"""Values that a roll needs and the sheet lacks. Each is asked for on the spot, and kept."""

from functools import partial

from msgspec.structs import replace

from engine.actions.characters import parse_height
from engine.breakdown import Breakdown
from engine.errors import Invalid
from engine.phrases import parse_whole
from engine.referee import Referee
from engine.rules import proficiencies
from engine.rules.wounds import with_statistic
from engine.state.campaign import Campaign
from engine.state.character import MAX_ABILITY, MAX_LEVEL, MAX_POINTS, Ability, Character, Pool
from engine.state.record import swapped


def _ask(referee: Referee, character: Character, what: str, low: int, high: int) -> int:
    question = f"What is {character.name}'s {what}?"
    return referee.ask(question, partial(parse_whole, low=low, high=high))


def need_ability(
    campaign: Campaign, referee: Referee, character_id: str, ability: Ability
) -> tuple[Campaign, int]:
    character = campaign.character(character_id)
    if (score := character.abilities.of(ability)) is None:
        score = _ask(referee, character, ability.capitalize(), 1, MAX_ABILITY)
        abilities = replace(character.abilities, **{ability.value: score})
        campaign = campaign.with_character(replace(character, abilities=abilities))
    return campaign, score


def need_level(campaign: Campaign, referee: Referee, character_id: str) -> tuple[Campaign, int]:
    character = campaign.character(character_id)
    if (level := character.level) is None:
        level = _ask(referee, character, "level", 0, MAX_LEVEL)
        campaign = campaign.with_character(replace(character, level=level))
    return campaign, level


def need_height(campaign: Campaign, referee: Referee, character_id: str) -> tuple[Campaign, float]:
    character = campaign.character(character_id)
    if (height := character.height_in) is None:
        height = referee.ask(f"How tall is {character.name}?", parse_height)
        campaign = campaign.with_character(replace(character, height_in=height))
    return campaign, height


def need_hit_points(
    campaign: Campaign, referee: Referee, character_id: str
) -> tuple[Campaign, Pool]:
    character = campaign.character(character_id)
    if (pool := character.hit_points) is None:
        points = _ask(referee, character, "maximum of hit points", 1, MAX_POINTS)
        pool = Pool(points, points)
        campaign = campaign.with_character(replace(character, hit_points=pool))
    return campaign, pool


def need_statistics(
    campaign: Campaign, referee: Referee, character_id: str, wanted: tuple[int, ...] = (0, 1, 2)
) -> Campaign:
    character = campaign.character(character_id)
    for statistic in wanted:
        if character.statistics[statistic] is None:
            name = campaign.settings.statistic_names[statistic]
            points = _ask(referee, character, name, 1, MAX_POINTS)
            character = with_statistic(character, statistic, Pool(points, points))
            campaign = campaign.with_character(character)
    return campaign


def need_score(
    campaign: Campaign, referee: Referee, character_id: str, name: str
) -> tuple[Campaign, Breakdown]:
    """The score of a proficiency that the character has."""
    character = campaign.character(character_id)
    proficiency = proficiencies.held(character, name)
    if proficiency is None:
        raise Invalid(f"{character.name} does not have {name}.")
    if working := proficiencies.score(character, proficiency, campaign.proficiencies):
        return campaign, working
    kind = proficiencies.kind_of(proficiency.name, campaign.proficiencies)
    if kind and kind.ability and kind.modifier is not None:
        campaign, _ = need_ability(campaign, referee, character_id, kind.ability)
    else:
        scored = replace(proficiency, score=_ask(referee, character, f"{name} score", 0, 99))
        held = swapped(character.proficiencies, character.proficiencies.index(proficiency), scored)
        campaign = campaign.with_character(replace(character, proficiencies=held))
    return need_score(campaign, referee, character_id, name)
