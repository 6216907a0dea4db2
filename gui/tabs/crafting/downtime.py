"""Passing days: who rests, who works, and what is likely to come of it."""

from functools import partial

from engine.adnd.crafting import downtime
from engine.adnd.crafting.actions import obstacle
from engine.adnd.crafting.downtime import Participant
from engine.core.errors import Invalid
from engine.core.phrases import MINUTES_A_DAY, counted, game_date
from engine.party import rest
from engine.party.health import days_to_recover
from engine.party.time import MAX_DAYS
from engine.state.campaign import Campaign
from engine.state.crafting import Job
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

# A task is one of these, or a project's id.
_REST, _BED, _NOTHING = "*rest", "*bed", "*nothing"


def _tasks(row: Participant) -> dict[str, str]:
    work = {
        project.id: f"{'Make' if project.job is Job.MAKE else 'Repair'} {project.name}"
        for project in row.projects
    }
    rests = {_REST: "Rest", _BED: "Rest in bed"} if row.character else {}
    return rests | work | {_NOTHING: "Nothing"}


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
            .add(Button("All in bed", partial(self._choose_for_all, _BED)))
            .add(Button("As suggested", partial(self._choose_for_all, None)))
        )
        self.table: Table[Participant] = Table(
            "Downtime",
            [
                Column("Who", self._who, 18, 1),
                Column("Does", self._does, 22, 1, editor=self._editor, key="D"),
                Column("What to expect", self._preview, 24, 5),
            ],
            empty="There is nobody yet. The days can pass all the same.",
            lines=2,
        )
        self.table.keys = {
            key: partial(self._set, task)
            for key, task in (("R", _REST), ("B", _BED), ("N", _NOTHING))
        }
        hint = note(
            "Whoever crafts does not rest, until the work is over. Days left over from whole weeks "
            "are worked by the day. Keys on a row: R rest, B bed, N nothing, D the list."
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
        self.table.show_rows(downtime.participants(campaign))

    def _task(self, row: Participant) -> str:
        if (chosen := self._chosen.get(row.id, "")) in _tasks(row):
            return chosen
        if project := downtime.usual_project(self.session.campaign, row.projects):
            return project.id
        return _REST if row.character else _NOTHING

    def _who(self, row: Participant) -> Cell:
        if row.character is None:
            return Cell(row.name, bold=True, aside="Hired")
        health = health_cell(row.character, self.session.campaign.settings)
        return Cell(row.name, bold=True, aside=health.text, aside_tone=health.tone)

    def _does(self, row: Participant) -> str:
        return _tasks(row)[self._task(row)]

    def _preview(self, row: Participant) -> Cell:
        campaign, task, days = self.session.campaign, self._task(row), self._days.value
        if project := next((p for p in row.projects if p.id == task), None):
            answer, detail = downtime.describe_work(campaign, project, days)
            tone = Tone.WARN if obstacle(campaign, project) else Tone.PLAIN
            return Cell(answer, tone, bold=True, detail=detail)
        if task in (_REST, _BED) and row.character:
            text = rest.describe_rest(row.character, days, campaign.settings, task == _BED)
            hurt = days_to_recover(row.character, campaign.settings)
            return Cell(text[:1].upper() + text[1:], Tone.PLAIN if hurt else Tone.MUTED)
        return Cell("No healing and no work", Tone.MUTED)

    def _editor(self, row: Participant) -> Choice[str]:
        return Choice(self._task(row), _tasks(row).items()).when_edited(partial(self._choose, row))

    def _choose(self, row: Participant, task: str) -> None:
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
            resting=[row_id for row_id, task in tasks.items() if task in (_REST, _BED)],
            in_bed={row_id for row_id, task in tasks.items() if task == _BED},
            project_ids=[task for task in tasks.values() if task not in (_REST, _BED, _NOTHING)],
        )
        # A stray Enter, left over from typing dice, must not pass the days again.
        self.table.setFocus()
        self.session.play(f"Pass {counted(days, 'day')}", action)
