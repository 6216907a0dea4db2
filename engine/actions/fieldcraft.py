"""Skiing and scouting."""

from msgspec.structs import replace

from engine.actions.checks import record_check, roll_check
from engine.actions.journal import record
from engine.actions.missing import need_ability, need_score
from engine.errors import Invalid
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


def party_skis_for_a_month(campaign: Campaign, referee: Referee) -> Campaign:
    learners = [character for character in campaign.party if skiing.penalty(character)]
    if not learners:
        raise Invalid("Nobody in the party has any more skiing to learn.")
    for character in learners:
        campaign = ski_for_a_month(campaign, referee, character_id=character.id)
    return campaign


def scout(
    campaign: Campaign,
    referee: Referee,
    *,
    character_id: str,
    ability: Ability | None = None,
    modifier: int = 0,
) -> Campaign:
    character = campaign.character(character_id)
    if not scouting.may_scout(character):
        referee.forbid(f"{character.name} has no scouting experience, and no history of it.")
    own = campaign.proficiencies
    if scouting.target(character, own, ability) is None:
        if ability is None and (names := scouting.known(character)):
            campaign, _ = need_score(campaign, referee, character_id, names[0])
        else:
            campaign, _ = need_ability(campaign, referee, character_id, ability or scouting.USUAL)
    target = scouting.target(campaign.character(character_id), own, ability)
    assert target is not None
    check = roll_check(campaign, referee, character, target, modifier)
    return record_check(campaign, referee, character, check)
