"""The earliest level at which a thief reaches chosen totals, and a legal way there."""

from collections.abc import Mapping
from itertools import accumulate

from msgspec import Struct

from engine.adnd.thief import points as thief_points
from engine.adnd.thief import rules
from engine.adnd.thief.rules import SKILLS
from engine.core.errors import Invalid
from engine.state.adnd import MAX_LEVEL
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.settings import Settings
from engine.state.thief import MAX_SKILL_POINTS, ThiefSkill

# Points for each skill, an item a level from level 1.
Spending = dict[ThiefSkill, list[int]]
_ROUND_NUMBER = 5


class Plan(Struct, frozen=True):
    """`spending` comes on top of what the sheet already holds."""

    level: int
    spending: Spending

    @property
    def points(self) -> int:
        return sum(map(sum, self.spending.values()))

    def points_at(self, level: int) -> dict[ThiefSkill, int]:
        return {skill: points[level - 1] for skill, points in self.spending.items()}


def room(character: Character, skill: ThiefSkill, level: int, settings: Settings) -> int:
    """What one skill can still take at one level, whatever the budget."""
    most = thief_points.limit(level, settings) or MAX_SKILL_POINTS
    return max(0, most - character.thief.of(skill).points_at(level))


def unspent_by_level(character: Character, levels: int) -> list[int]:
    return [max(0, thief_points.unspent(character, level)) for level in range(1, levels + 1)]


def plan(campaign: Campaign, character: Character, targets: Mapping[ThiefSkill, int]) -> Plan:
    """Raises Invalid, with the cause, for targets that no level reaches."""
    settings, needs = campaign.settings, {}
    for skill, target in targets.items():
        row = rules.skill_row(campaign, character, skill)
        if target > row.ceiling:
            raise Invalid(f"The chance of {row.name} is held to {row.ceiling}%.")
        if target > row.total:
            if rules.is_locked(character, skill):
                raise Invalid(thief_points.LOCK_REASON)
            needs[skill] = target - row.total
    unspent = unspent_by_level(character, MAX_LEVEL)
    rooms = {
        skill: [room(character, skill, level, settings) for level in range(1, MAX_LEVEL + 1)]
        for skill in needs
    }
    now = thief_points.level_of(character)
    for level in range(now, MAX_LEVEL + 1):
        # Points carry over, so if any spending fits, the latest possible one does.
        spending = {skill: _latest(needs[skill], rooms[skill][:level]) for skill in needs}
        added = accumulate(sum(points[i] for points in spending.values()) for i in range(MAX_LEVEL))
        slack = [left - used for left, used in zip(unspent, added, strict=True)]
        if min(slack) >= 0 and all(sum(spending[skill]) == needs[skill] for skill in needs):
            for earlier in range(now - 1, level - 1):
                _bring_forward(spending, rooms, slack, earlier, level)
            return Plan(level, {s: spending[s][:level] for s in SKILLS if s in spending})
    raise Invalid(f"Those targets take more points than a thief has by level {MAX_LEVEL}.")


def _latest(need: int, rooms: list[int]) -> list[int]:
    points = [0] * MAX_LEVEL
    for index in reversed(range(len(rooms))):
        points[index] = min(need, rooms[index])
        need -= points[index]
    return points


def _bring_forward(
    spending: Spending, rooms: Spending, slack: list[int], to: int, end: int
) -> None:
    """Fill one level from the later ones, the skills taking turns, so that no point lies idle."""
    moved = True
    while moved:
        moved = False
        for skill, points in spending.items():
            later = next((index for index in range(to + 1, end) if points[index]), None)
            if later is None:
                continue
            amount = min(
                _ROUND_NUMBER, points[later], rooms[skill][to] - points[to], *slack[to:later]
            )
            if amount:
                points[to] += amount
                points[later] -= amount
                slack[to:later] = [left - amount for left in slack[to:later]]
                moved = True
