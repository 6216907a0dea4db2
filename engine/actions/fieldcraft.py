"""Skiing and scouting."""

from msgspec.structs import replace

from engine.actions.checks import ability_working, record_check, roll_check
from engine.actions.journal import record
from engine.actions.missing import need_ability, need_score
from engine.referee import Referee
from engine.rules import scouting, skiing
from engine.state.campaign import Campaign
from engine.state.character import Ability
from engine.state.journal import Topic


def ski(campaign: Campaign, referee: Referee, *, character_id: str, modifier: int = 0) -> Campaign:
    for ability in skiing.ABILITIES:
        campaign, _ = need_ability(campaign, referee, character_id, ability)
    character = campaign.character(character_id)
    target = skiing.target(character)
    assert target is not None
    check = roll_check(campaign, referee, character, target, modifier)
    more = ""
    if check.success and skiing.penalty(character):
        learnt = skiing.after_success(character.skiing, campaign.settings)
        character = replace(character, skiing=learnt)
        more = f"Now {skiing.progress(character, campaign.settings)}."
    return record_check(campaign.with_character(character), referee, character, check, more)


def ski_for_a_month(campaign: Campaign, referee: Referee, *, character_id: str) -> Campaign:
    """Credits a month of use. The date stays, since the month was spent on other things too."""
    character = campaign.character(character_id)
    character = replace(character, skiing=skiing.after_month(character.skiing))
    target, progress = skiing.target(character), skiing.progress(character, campaign.settings)
    return record(
        campaign.with_character(character),
        referee,
        Topic.CHECK,
        f"{character.name} has skied for a month: {progress}.",
        about=[character],
        working=[target] if target else [],
    )


def scout(
    campaign: Campaign,
    referee: Referee,
    *,
    character_id: str,
    ability: Ability | None = None,
    modifier: int = 0,
) -> Campaign:
    """Against the ability named; or else the best scouting proficiency, or else Perception."""
    character = campaign.character(character_id)
    if scouting.level(character) is scouting.Scouting.NONE and not character.scouts_from_history:
        referee.forbid(f"{character.name} has no scouting experience, and no history of it.")
    if ability is None and (names := scouting.known(character)):
        score = scouting.best_score(character, campaign.proficiencies)
        if score is None:
            campaign, score = need_score(campaign, referee, character_id, names[0])
    else:
        ability = ability or Ability.PERCEPTION
        campaign, number = need_ability(campaign, referee, character_id, ability)
        score = ability_working(ability, number)
    check = roll_check(campaign, referee, character, scouting.target(character, score), modifier)
    return record_check(campaign, referee, character, check)
