"""Passing days: who rests, who works, and what is likely to come of it."""

from collections import defaultdict
from functools import partial

from msgspec import Struct

from engine.adnd.crafting import downtime
from engine.adnd.crafting.actions import obstacle
from engine.core.errors import Invalid
from engine.core.phrases import MINUTES_A_DAY, counted, game_date
from engine.party import rest
from engine.party.health import days_to_recover
from engine.party.time import MAX_DAYS
from engine.state.campaign import Campaign
from engine.state.character import Character, Kind
from engine.state.crafting import Job, Project
from gui.models.cells import health_cell
from gui.models.rows import Cell, Column
from gui.session import Session
from gui.theme import Tone
from gui.widgets.buttons import Button
from gui.widgets.choices import Choice
from gui.widgets.containers import Card, labelled, stack
from gui.widgets.flow import Flow
from gui.widgets.labels import Label, note
from gui.widgets.numbers import NumberField
from gui.widgets.table import Table
from gui.widgets.view import View

# A task is one of these two, or a project's id.
_REST, _NOTHING = "*rest", "*nothing"


class _Row(Struct, frozen=True):
    """A character, or else the hired hand of the one project."""

    id: str
    name: str
    character: Character | None
    projects: list[Project]

    @property
    def tasks(self) -> dict[str, str]:
        work = {
            project.id: f"{'Make' if project.job is Job.MAKE else 'Repair'} {project.name}"
            for project in self.projects
        }
        return ({_REST: "Rest"} if self.character else {}) | work | {_NOTHING: "Nothing"}


class DowntimePage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chosen: dict[str, str] = {}
        self._days = NumberField(7, 1, MAX_DAYS).when_edited(lambda _: self.refresh_now())
        self._days.returnPressed.connect(self._pass)
        self._go = Button("", self._pass, "primary", tip="Key: Enter, in the number of days.")
        self._dates = Label(tone=Tone.MUTED, wrap=True)
        top = (
            Flow(labelled("Days", self._days), self._go)
            .add(self._dates, grow=1, width=30)
            .add(Button("All rest", partial(self._choose_for_all, _REST)))
            .add(Button("As suggested", partial(self._choose_for_all, None)))
        )
        self.table: Table[_Row] = Table(
            "Downtime",
            [
                Column("Who", self._who, 18, 1),
                Column("Does", self._does, 22, 1, editor=self._editor, key="D"),
                Column("What to expect", self._preview, 24, 5),
            ],
            empty="There is nobody yet. The days can pass all the same.",
            lines=2,
        )
        self.table.keys = {"R": partial(self._set, _REST), "N": partial(self._set, _NOTHING)}
        hint = note(
            "Whoever crafts does not rest, until the work is over. Days left over from whole weeks "
            "are worked by the day. On a row, R rests, N does nothing and D opens the list."
        )
        stack(self, Card("", top, self.table, hint, fill=self.table))
        self.setFocusProxy(self._days)

    def ask_for_days(self) -> None:
        self._days.setFocus()
        self._days.selectAll()

    def forget(self) -> None:
        self._chosen.clear()

    def refresh(self, campaign: Campaign) -> None:
        days = self._days.value
        self._go.show_text(f"Pass {counted(days, 'day')}")
        end = game_date(campaign.minute + days * MINUTES_A_DAY)
        self._dates.show_text(f"From {game_date(campaign.minute)} to {end}.")
        self.table.show_rows(_rows(campaign))

    def _task(self, row: _Row) -> str:
        if (chosen := self._chosen.get(row.id, "")) in row.tasks:
            return chosen
        if project := downtime.usual_project(self.session.campaign, row.projects):
            return project.id
        return _REST if row.character else _NOTHING

    def _who(self, row: _Row) -> Cell:
        if row.character is None:
            return Cell(row.name, bold=True, aside="Hired")
        health = health_cell(row.character, self.session.campaign.settings)
        return Cell(row.name, bold=True, aside=health.text, aside_tone=health.tone)

    def _does(self, row: _Row) -> str:
        return row.tasks[self._task(row)]

    def _preview(self, row: _Row) -> Cell:
        campaign, task, days = self.session.campaign, self._task(row), self._days.value
        if project := next((p for p in row.projects if p.id == task), None):
            answer, detail = downtime.describe_work(campaign, project, days)
            tone = Tone.WARN if obstacle(campaign, project) else Tone.PLAIN
            return Cell(answer, tone, bold=True, detail=detail)
        if task == _REST and row.character:
            text = rest.describe_rest(row.character, days, campaign.settings)
            hurt = days_to_recover(row.character, campaign.settings)
            return Cell(text[:1].upper() + text[1:], Tone.PLAIN if hurt else Tone.MUTED)
        return Cell("No healing and no work", Tone.MUTED)

    def _editor(self, row: _Row) -> Choice[str]:
        return Choice(self._task(row), row.tasks.items()).when_edited(partial(self._choose, row))

    def _choose(self, row: _Row, task: str) -> None:
        self._chosen[row.id] = task
        self.refresh_now()

    def _set(self, task: str) -> None:
        if row := self.table.current:
            self._choose(row, task)

    def _choose_for_all(self, task: str | None) -> None:
        self._chosen = dict.fromkeys((row.id for row in self.table.source.rows if task), task or "")
        self.refresh_now()

    def _pass(self) -> None:
        try:
            days = self._days.require()
        except Invalid:
            return
        tasks = {row.id: self._task(row) for row in self.table.source.rows}
        action = partial(
            downtime.pass_days,
            days=days,
            resting=[row_id for row_id, task in tasks.items() if task == _REST],
            project_ids=[task for task in tasks.values() if task not in (_REST, _NOTHING)],
        )
        # A stray Enter, left over from typing dice, must not pass the days again.
        self.table.setFocus()
        self.session.play(f"Pass {counted(days, 'day')}", action)


def _rows(campaign: Campaign) -> list[_Row]:
    """The party, NPCs who are hurt, anyone else with a project, and the hired hands."""
    work: dict[str, list[Project]] = defaultdict(list)
    hands = []
    for project in campaign.projects:
        if project.is_active and project.crafter:
            work[project.crafter].append(project)
        elif project.is_active and project.hand:
            hands.append(_Row(project.id, project.hand.name, None, [project]))
    others = [
        character
        for character in campaign.characters
        if character.kind is not Kind.PLAYER
        and (
            character.id in work
            or (character.kind is Kind.NPC and days_to_recover(character, campaign.settings))
        )
    ]
    return [*(_Row(c.id, c.name, c, work.get(c.id, [])) for c in campaign.party + others), *hands]
