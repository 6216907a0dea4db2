"""Wounds, direct damage, healing and reviving."""

from msgspec.structs import replace

from engine.actions.journal import record
from engine.actions.missing import need_hit_points, need_statistics
from engine.breakdown import Breakdown, Origin, Rule, Term
from engine.errors import Invalid
from engine.referee import Referee
from engine.rules import recovery, wounds
from engine.rules.melee import chooses_automatically
from engine.rules.wounds import Status
from engine.state.campaign import Campaign
from engine.state.character import MIN_POINTS, Character, Pool
from engine.state.fight import PendingWound
from engine.state.journal import Topic
from engine.state.settings import Settings


def _require_positive(points: int) -> None:
    if points < 1:
        raise Invalid("Damage and healing are 1 point or more.")


def counts_hit_points(character: Character, settings: Settings) -> bool:
    """Whether plain damage means hit points: only where there are no statistics to take it."""
    if settings.sting and settings.adnd:
        return character.hit_points is not None and not any(character.statistics)
    return settings.adnd


def hurt(
    campaign: Campaign,
    referee: Referee,
    *,
    character_id: str,
    points: int,
    cause: str = "direct damage",
    statistic: int | None = None,
) -> Campaign:
    """A Sting wound. It waits for a choice, unless the statistic is named or is automatic."""
    _require_positive(points)
    campaign = need_statistics(campaign, referee, character_id)
    character = campaign.character(character_id)
    wound = PendingWound(character_id, points, cause, referee.secret)
    values = wounds.current_values(character)
    automatic = (
        chooses_automatically(campaign, character) or wounds.status(character) is Status.DEAD
    )
    if statistic is None and values and automatic:
        statistic = wounds.automatic_choice(values, points)
    if statistic is None:
        return replace(campaign, wounds=(*campaign.wounds, wound))
    return _land(campaign, referee, wound, statistic)


def choose_statistic(campaign: Campaign, referee: Referee, *, statistic: int) -> Campaign:
    """Land the first waiting wound."""
    if not campaign.wounds:
        raise Invalid("No wound is waiting.")
    wound = campaign.wounds[0]
    campaign = need_statistics(campaign, referee, wound.character)
    return _land(replace(campaign, wounds=campaign.wounds[1:]), referee, wound, statistic)


def _land(campaign: Campaign, referee: Referee, wound: PendingWound, statistic: int) -> Campaign:
    character = campaign.character(wound.character)
    choice = wounds.choice(character, statistic, wound.points, campaign.settings)
    if wounds.status(character) is Status.DEAD:
        referee.forbid(f"{character.name} is already dead.")
    elif not choice.is_open:
        referee.forbid(f"{character.name}'s {choice.name} is below 0 and takes no more damage.")
    campaign = campaign.with_character(wounds.wounded(character, statistic, wound.points))
    if choice.status is Status.DEAD:
        waiting = tuple(other for other in campaign.wounds if other.character != character.id)
        campaign = replace(campaign, wounds=waiting)
    terms = (
        Term("Before", choice.before.current, Origin.SHEET),
        Term(f"Wound from {wound.cause}", -wound.points, Origin.TEXT),
    )
    note = "At -3 or less the maximum drops by 1 for good." if choice.lasting_injury else ""
    return record(
        campaign,
        referee,
        Topic.WOUND,
        f"{character.name} takes {wound.points} on {choice.name}: "
        f"{choice.after.current}, {choice.effect}.",
        about=[character],
        working=[Breakdown(choice.name, terms, Rule.WOUNDS, note)],
        secret=wound.secret,
    )


def describe_points(character: Character, settings: Settings) -> str:
    """`8/8/9, 17 hp`, for the rule sets in use."""
    parts = []
    if settings.sting and any(character.statistics):
        parts.append("/".join(str(p.current) if p else "–" for p in character.statistics))
    if settings.adnd and character.hit_points:
        parts.append(f"{character.hit_points.current} hp")
    return ", ".join(parts)


def heal(
    campaign: Campaign,
    referee: Referee,
    *,
    character_id: str,
    points: int,
    statistic: int | None = None,
) -> Campaign:
    """Without a statistic, the points go where rest would put them."""
    _require_positive(points)
    before = campaign.character(character_id)
    if wounds.status(before) is Status.DEAD:
        referee.forbid(f"{before.name} is dead, and the dead do not heal.")
    if statistic is None:
        after = recovery.healed(before, points)
    else:
        pool = before.statistics[statistic]
        after = wounds.with_statistic(before, statistic, pool and recovery.raised(pool, points))
    if after == before:
        raise Invalid(f"{before.name} has nothing to heal there.")
    text = f"{after.name} is healed to {describe_points(after, campaign.settings)}."
    return record(campaign.with_character(after), referee, Topic.WOUND, text, about=[after])


def lose_hit_points(
    campaign: Campaign,
    referee: Referee,
    *,
    character_id: str,
    points: int,
    cause: str = "direct damage",
) -> Campaign:
    _require_positive(points)
    campaign, pool = need_hit_points(campaign, referee, character_id)
    pool = Pool(max(MIN_POINTS, pool.current - points), pool.maximum)
    return _set_hit_points(campaign, referee, character_id, pool, f"loses {points} hp to {cause}")


def heal_hit_points(
    campaign: Campaign, referee: Referee, *, character_id: str, points: int
) -> Campaign:
    _require_positive(points)
    campaign, pool = need_hit_points(campaign, referee, character_id)
    if not pool.lost:
        raise Invalid(f"{campaign.character(character_id).name} has lost no hit points.")
    what = f"regains {min(points, pool.lost)} hp"
    return _set_hit_points(campaign, referee, character_id, recovery.raised(pool, points), what)


def _set_hit_points(
    campaign: Campaign, referee: Referee, character_id: str, pool: Pool, what: str
) -> Campaign:
    character = replace(campaign.character(character_id), hit_points=pool)
    text = f"{character.name} {what}: {pool.current} of {pool.maximum}."
    return record(campaign.with_character(character), referee, Topic.WOUND, text, about=[character])


def revive(campaign: Campaign, referee: Referee, *, character_id: str) -> Campaign:
    character = campaign.character(character_id)
    if wounds.status(character) is Status.CONSCIOUS:
        raise Invalid(f"{character.name} is conscious.")
    if wounds.status(character) is Status.DEAD:
        referee.forbid(f"{character.name} is dead, and the dead do not heal.")
    character = recovery.revived(character)
    text = f"{character.name} is revived at {describe_points(character, campaign.settings)}."
    return record(campaign.with_character(character), referee, Topic.WOUND, text, about=[character])
