"""Rolling to scout."""

from engine.action import Result
from engine.adnd.checks.actions import record_check, roll_check
from engine.adnd.scouting import rules as scouting
from engine.adnd.sheet.missing import need_ability, need_score
from engine.core.referee import Referee
from engine.state.campaign import Campaign
from engine.state.character import Ability


def scout(
    campaign: Campaign,
    referee: Referee,
    *,
    character_id: str,
    ability: Ability | None = None,
    modifier: int = 0,
) -> Result:
    character = campaign.character(character_id)
    if not scouting.may_scout(character):
        referee.forbid(f"{character.name} has no scouting experience, and no history of it.")
    campaign, _ = need_ability(campaign, referee, character_id, ability or scouting.USUAL)
    for proficiency in [] if ability else scouting.usable(character):
        campaign, _ = need_score(campaign, referee, character_id, proficiency.name)
    target = scouting.target(campaign.character(character_id), campaign.proficiencies, ability)
    assert target is not None
    check = roll_check(campaign, referee, character, target, modifier)
    return record_check(campaign, referee, character, check)
