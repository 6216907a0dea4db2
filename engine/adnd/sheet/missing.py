"""Values that a roll needs and the sheet lacks. Each is asked for on the spot, and kept."""

from msgspec.structs import replace

from engine.adnd.sheet import proficiencies
from engine.adnd.sheet.class_edits import with_levels
from engine.adnd.sheet.edits import parse_height
from engine.core.breakdown import Breakdown
from engine.core.errors import Invalid
from engine.core.referee import Referee
from engine.party.roster import ask_for_figure
from engine.state.adnd import MAX_LEVEL
from engine.state.campaign import Campaign
from engine.state.character import MAX_ABILITY, Ability
from engine.state.record import swapped


def need_ability(
    campaign: Campaign, referee: Referee, character_id: str, ability: Ability
) -> tuple[Campaign, int]:
    character = campaign.character(character_id)
    if (score := character.abilities.of(ability)) is None:
        score = ask_for_figure(referee, character, ability.capitalize(), 1, MAX_ABILITY)
        abilities = replace(character.abilities, **{ability.value: score})
        campaign = campaign.with_character(replace(character, abilities=abilities))
    return campaign, score


def need_level(campaign: Campaign, referee: Referee, character_id: str) -> tuple[Campaign, int]:
    character = campaign.character(character_id)
    if (level := character.level) is None:
        level = ask_for_figure(referee, character, "level", 0, MAX_LEVEL)
        campaign = campaign.with_character(with_levels(character, str(level)))
    return campaign, level


def need_height(campaign: Campaign, referee: Referee, character_id: str) -> tuple[Campaign, float]:
    character = campaign.character(character_id)
    if (height := character.height_in) is None:
        height = referee.ask(f"How tall is {character.name}?", parse_height)
        campaign = campaign.with_character(replace(character, height_in=height))
    return campaign, height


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
        scored = replace(
            proficiency, score=ask_for_figure(referee, character, f"{name} score", 0, 99)
        )
        held = proficiencies.all_held(character)
        held = swapped(held, held.index(proficiency), scored)
        campaign = campaign.with_character(replace(character, proficiencies=held))
    return need_score(campaign, referee, character_id, name)
