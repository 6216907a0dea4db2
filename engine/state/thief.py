"""What is typed into a thief's skill table, and custom kits."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from engine.state.record import Modifier, Named, Record, Text

MAX_SKILL_POINTS = 999

Points = Annotated[int, Meta(ge=0, le=MAX_SKILL_POINTS)]


class ThiefSkill(StrEnum):
    """In the order of the rule text's table."""

    PICK_POCKETS = "pick_pockets"
    OPEN_LOCKS = "open_locks"
    FIND_REMOVE_TRAPS = "find_remove_traps"
    MOVE_SILENTLY = "move_silently"
    HIDE_IN_SHADOWS = "hide_in_shadows"
    DETECT_NOISE = "detect_noise"
    CLIMB_WALLS = "climb_walls"
    READ_LANGUAGES = "read_languages"


class SkillLine(Record, frozen=True):
    """An adjustment is set only when typed over. `points` has an item a level, from level 1."""

    ability: Modifier | None = None
    kit: Modifier | None = None
    armour: Modifier | None = None
    points: Annotated[tuple[Points, ...], Meta(max_length=99)] = ()
    justified: bool = False
    history: Text = ""

    def points_at(self, level: int) -> int:
        return self.points[level - 1] if 1 <= level <= len(self.points) else 0


class ThiefTable(Record, frozen=True):
    pick_pockets: SkillLine = SkillLine()
    open_locks: SkillLine = SkillLine()
    find_remove_traps: SkillLine = SkillLine()
    move_silently: SkillLine = SkillLine()
    hide_in_shadows: SkillLine = SkillLine()
    detect_noise: SkillLine = SkillLine()
    climb_walls: SkillLine = SkillLine()
    read_languages: SkillLine = SkillLine()

    def of(self, skill: ThiefSkill) -> SkillLine:
        line: SkillLine = getattr(self, skill)
        return line


class Kit(Named, frozen=True):
    """An adjustment for each skill, in the table's order. A sheet names its kit."""

    adjustments: Annotated[tuple[Modifier, ...], Meta(min_length=8, max_length=8)] = (0,) * 8
