"""The points, level by level."""

from functools import partial

from engine.adnd.thief import points as thief_points
from engine.adnd.thief import rules as thief
from engine.adnd.thief.actions import with_points
from engine.adnd.thief.points import Flag
from engine.adnd.thief.rules import SKILL_NAMES, SKILLS
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.thief import ThiefSkill
from gui.models.editor import Editor
from gui.models.rows import RIGHT, Cell, Column
from gui.session import Session
from gui.tabs.character.sheet import SheetPart
from gui.tabs.character.thief.cells import SHORT_NAMES
from gui.tabs.character.thief.skill_table import points_cell, points_editor
from gui.theme import Tone
from gui.widgets.containers import Card, stack
from gui.widgets.labels import note
from gui.widgets.table import Table

Level = tuple[int, Character]


class LevelsPage(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._flags: list[Flag] = []
        skills: list[Column[Level]] = [
            Column(
                SHORT_NAMES[skill],
                partial(self._points, skill),
                6.5,
                1,
                editor=partial(self._edit, skill),
                tip=SKILL_NAMES[skill],
            )
            for skill in SKILLS
        ]
        self.table: Table[Level] = Table(
            "Points by level",
            [
                Column("Level", lambda row: Cell(str(row[0]), bold=True), 4),
                *skills,
                Column("Budget", lambda row: str(thief_points.budget(row[0])), 5, align=RIGHT),
                Column("Left", _left, 7, align=RIGHT, tip="Unspent points carry over."),
            ],
            row_id=None,
        )
        self._rule = note()
        stack(self, Card("", self.table, self._rule, fill=self.table))

    def show_character(self, campaign: Campaign, character: Character) -> None:
        self._flags = thief_points.flags(character, campaign.settings)
        levels = range(1, thief_points.last_level(character) + 1)
        self.table.show_rows([(level, character) for level in levels])
        first, later = (thief_points.limit(level, campaign.settings) for level in (1, 2))
        self._rule.show_text(
            f"{thief_points.FIRST_POINTS} points at level 1 and {thief_points.LATER_POINTS} at "
            "each later level; unspent points carry over."
            + (
                f" One skill takes at most {first} at level 1, then {later} a level."
                if first
                else ""
            )
        )

    def _points(self, skill: ThiefSkill, row: Level) -> Cell:
        level, sheet = row
        flags = [flag for flag in self._flags if (flag.skill, flag.level) == (skill, level)]
        points = sheet.thief.of(skill).points_at(level)
        return points_cell(points, flags, thief.is_locked(sheet, skill))

    def _edit(self, skill: ThiefSkill, row: Level) -> Editor[int | None]:
        level, sheet = row
        return points_editor(
            self.form,
            sheet.thief.of(skill).points_at(level),
            lambda edited, points: with_points(edited, skill, level, points),
        )


def _left(row: Level) -> Cell:
    level, sheet = row
    if level > thief_points.level_of(sheet):
        return Cell("Not yet", Tone.WARN, tip=f"{sheet.name} has not reached level {level}.")
    left = thief_points.unspent(sheet, level)
    return Cell(str(left), bold=True) if left >= 0 else Cell(f"{-left} over", Tone.BAD, True)
