"""The AD&D half of the sheet."""

from functools import partial

from msgspec.structs import replace

from engine.adnd.hit_points import HIT_POINTS
from engine.adnd.scouting import rules as scouting
from engine.adnd.sheet import classes, movement, proficiencies
from engine.adnd.sheet.class_edits import with_classes, with_levels
from engine.adnd.sheet.edits import parse_height
from engine.adnd.sheet.tables import class_tables
from engine.adnd.skiing import rules as skiing
from engine.adnd.thief.kits import kit_names
from engine.core.lengths import format_length
from engine.state.campaign import Campaign
from engine.state.character import Ability, Character
from gui import play
from gui.session import Session
from gui.tabs.character.proficiencies import Proficiencies
from gui.tabs.character.sheet import PoolEditor, SheetPart
from gui.theme import Tone
from gui.widgets.buttons import Button
from gui.widgets.choices import Tick
from gui.widgets.containers import Card, labelled, side_by_side, stack
from gui.widgets.fields import Field, blank_or, or_blank
from gui.widgets.figure_row import figures
from gui.widgets.flow import Flow
from gui.widgets.numbers import BlankableNumberField
from gui.widgets.suggest import SuggestField
from gui.widgets.working import Figure


class AdndPage(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.slots, self.reaction = Figure("Proficiency slots"), Figure("Reaction adjustment")
        self.movement = Figure("Movement rate")
        self.scouting, self.skiing = Figure("Scouting", width=20), Figure("Skiing", width=26)
        answers = figures(self.slots, self.reaction, self.movement, self.scouting, self.skiing)
        card = Card("", self._class_row(), self._ability_row(), answers)
        stack(self, card, Proficiencies(session)).setStretch(1, 1)

    def _class_row(self) -> Flow:
        form = self.form
        class_field = SuggestField(lambda: map(str.capitalize, class_tables().classes), width=7)
        form.add("Class", class_field, classes.class_text, with_classes)
        level = Field("", str.strip, width=4)
        form.add("Level", level, classes.level_text, with_levels)
        kit = SuggestField(lambda: kit_names(self.session.campaign), width=7)
        height = Field(None, or_blank(parse_height), blank_or(format_length), width=6)
        hit_points = PoolEditor(
            form, "Hit points", lambda c: c.hit_points, lambda c, pool: replace(c, hit_points=pool)
        )
        return (
            Flow()
            .add(labelled("Class", class_field), grow=1)
            .add(form.field("Kit", kit, "kit"), grow=1)
            .add(labelled("Level", level))
            .add(form.field("Height", height, "height_in"))
            .add(form.field("Movement", BlankableNumberField(0, 999), "movement"))
            .add(hit_points)
            .add(Button("Hurt", partial(self.act, partial(play.hurt, pool=HIT_POINTS))))
            .add(Button("Heal", partial(self.act, partial(play.heal, pool=HIT_POINTS))))
        )

    def _ability_row(self) -> Flow:
        form = self.form
        self._reaction = BlankableNumberField(-99, 99)
        gear = Tick("Climbing gear", tip="Rope, pitons and the like.")
        deemed = Tick("Deemed a mountaineer", tip="The GM's say: counts as one slot.")
        form.attribute("climbing gear", gear, "climbing_gear")
        form.attribute("mountaineering", deemed, "deemed_mountaineer")
        row = Flow(*map(self.ability_field, Ability))
        row.add(form.field("Reaction", self._reaction, "reaction"))
        return row.push_right().add(side_by_side(gear, deemed))

    def show_character(self, campaign: Campaign, character: Character) -> None:
        self._show_slots(character)
        prefilled = classes.reaction_adjustment(replace(character, reaction=None))
        self._reaction.setPlaceholderText(f"{prefilled.total:+}" if prefilled else "")
        if reaction := classes.reaction_adjustment(character):
            self.reaction.show_figure(f"{reaction.total:+}", reaction)
        else:
            self.reaction.show_figure("–", detail="needs Charisma")
        if character.movement is None:
            self.movement.show_figure("–", detail="12 for a human")
        else:
            rate = movement.movement_rate(character.movement, character.encumbrance)
            self.movement.show_figure(str(rate.total), rate)
        level = scouting.level(character)
        self.scouting.show_figure(level.capitalize(), detail=scouting.grounds(character))
        if target := skiing.target(character):
            learnt = skiing.progress(character, campaign.settings)
            self.skiing.show_figure(f"{target.total} or less", target, learnt)
        else:
            self.skiing.show_figure("–", detail="needs Str, Dex and Con")

    def _show_slots(self, character: Character) -> None:
        used = proficiencies.slots_used(character)
        if slots := classes.proficiency_slots(character):
            left = slots.total - used
            answer = f"{left} left" if left >= 0 else f"{-left} over"
            tone = Tone.WARN if left < 0 else Tone.PLAIN
            self.slots.show_figure(answer, slots, f"{used} used of {slots.total}", tone)
        else:
            self.slots.show_figure(f"{used} used", detail="needs class, level")
