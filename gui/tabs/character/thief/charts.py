"""What each skill is made of, and how it has grown."""

from engine.adnd.thief import points as thief_points
from engine.adnd.thief import rules as thief
from engine.adnd.thief.rules import SkillRow
from engine.state.campaign import Campaign
from engine.state.character import Character
from gui.session import Session
from gui.tabs.character.sheet import SheetPart
from gui.tabs.character.thief.cells import SHORT_NAMES
from gui.widgets.chart import Chart
from gui.widgets.containers import Card, columns, stack
from gui.widgets.plot import Plot, Series, Shape

_PARTS = ("Base", "Ability", "Kit", "Armour", "Points")


class ChartsPage(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.make_up, self.growth = Chart("Make-up of each skill"), Chart("Growth by level")
        make_up, growth = (Card("", chart, fill=chart) for chart in (self.make_up, self.growth))
        stack(self, columns((make_up, 68), (growth, 46)))

    def show_character(self, campaign: Campaign, character: Character) -> None:
        rows = thief.table(campaign, character)
        self.make_up.show_plot(*_make_up(rows))
        self.growth.show_plot(*_growth(rows, thief_points.last_level(character)))


def _make_up(rows: list[SkillRow]) -> tuple[str, Plot]:
    best = max(rows, key=lambda row: row.total)
    series = tuple(
        Series(part, tuple(row.terms[index].value for row in rows))
        for index, part in enumerate(_PARTS)
    )
    plot = Plot(Shape.STACKED, tuple(SHORT_NAMES.values()), series, "Skill", "Percentage points")
    return f"{best.name} is best, at {best.total}%: {best.working.arithmetic}.", plot


def _growth(rows: list[SkillRow], last_level: int) -> tuple[str, Plot]:
    """Level 0 is the thief before any points."""
    levels = range(last_level + 1)
    series = tuple(
        Series(SHORT_NAMES[row.skill], tuple(thief.at_level(row, level).total for level in levels))
        for row in rows
    )
    labels = ("Start", *map(str, levels[1:]))
    most = max(rows, key=lambda row: row.points.value)
    answer = f"{most.name} has grown most, by {most.points.value}."
    plot = Plot(Shape.LINES, labels, series, "Level", "Total, %")
    return answer if most.points.value else "No points are spent yet.", plot
