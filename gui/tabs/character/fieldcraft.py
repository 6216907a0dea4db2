"""Scouting and skiing on the sheet."""

from functools import partial

from engine.actions.fieldcraft import ski, ski_for_a_month
from engine.rules import checks, scouting, skiing
from engine.state.campaign import Campaign
from engine.state.character import Character
from gui.session import Session
from gui.tabs.character.sheet import SheetPart
from gui.widgets.buttons import Button
from gui.widgets.choices import Tick
from gui.widgets.containers import stack
from gui.widgets.flow import Flow
from gui.widgets.numbers import NumberField
from gui.widgets.working import Figure


def _ski(session: Session, character: Character) -> None:
    session.play(f"{character.name} skis", partial(ski, character_id=character.id))


def _month(session: Session, character: Character) -> None:
    action = partial(ski_for_a_month, character_id=character.id)
    session.play(f"A month on skis for {character.name}", action)


class Fieldcraft(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.scouting, self.skiing = Figure("Scouting"), Figure("Skiing")
        self._history = Tick("From history", tip="Plays a scout without the proficiencies.")
        self._history.setAccessibleName("Scouts from history")
        self.form.attribute("scouting", self._history, "scouts_from_history")
        self._penalty = self.form.field(
            "Penalty", NumberField(0, 0, 20, width=4), "scouting_penalty"
        )
        self._month = Button("Add a month", partial(self.act, _month), tip="A month on skis.")
        row = Flow(self.scouting, self._history, self._penalty).push_right().add(self.skiing)
        row.add(Button("Ski", partial(self.act, _ski))).add(self._month).push_right()
        stack(self, row)

    def show_character(self, campaign: Campaign, character: Character) -> None:
        level = scouting.level(character)
        self.scouting.show_figure(level.capitalize(), detail=scouting.grounds(character))
        self._history.setVisible(level is scouting.Scouting.NONE)
        self._penalty.setVisible(scouting.plays_from_history(character))
        self._month.setEnabled(skiing.penalty(character) > 0)
        if target := skiing.target(character):
            detail = skiing.progress(character, campaign.settings)
            self.skiing.show_figure(checks.needs_text(target.total).capitalize(), target, detail)
        else:
            self.skiing.show_figure("–", detail="needs Str, Dex and Con")
