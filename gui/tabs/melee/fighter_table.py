"""The table of fighters."""

from collections.abc import Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent, QResizeEvent

from engine.core.phrases import percent
from engine.fight import orders
from engine.fight.targets import choose_targets
from engine.party import conditions
from engine.party.game import Status
from engine.state.campaign import Campaign
from engine.state.character import Character, Condition
from engine.state.fight import PARTY, Distance, Fighter
from engine.state.journal import Outcome
from engine.state.record import find
from engine.sting import equipment
from engine.sting.contest import contest_odds
from engine.sting.melee import rules as melee
from engine.sting.wounds.rules import status
from gui.models.cells import chance_cell, health_cell, pool_gauge
from gui.models.rows import CENTRE, RIGHT, Cell, Column
from gui.session import Session
from gui.theme import Tone, letters
from gui.widgets.choices import Choice, Tick
from gui.widgets.fields import Field, name_field
from gui.widgets.name_choice import NameChoice
from gui.widgets.numbers import ModifierField
from gui.widgets.table import Table

# In the list of targets, beside the fighters' ids. No id is empty.
_HOLD = ""
_FIRST_STATISTIC = 2
# With fewer letters of room, as with large text, the columns take turns.
_ROOM_FOR_ALL = 100
_DETAILS = ("Weapon", "Defence", "Mod.", "Conditions", "Side", "Hide")


class FighterRow(Struct, frozen=True):
    id: str
    character: Character
    fighter: Fighter


class FighterTable(Table[FighterRow]):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._present: Mapping[str, Status] = {}
        self._targets: dict[str, str] = {}
        statistics = [Column("", partial(_statistic, index), 5.5) for index in range(3)]
        super().__init__(
            "Fighters",
            [
                Column("Fighter", _name, 13, 3),
                Column("State", self._state, 10),
                *statistics,
                Column("Weapon", _weapon, 13, 3, editor=self._edit_weapon, key="W"),
                Column("Defence", _defence, 7, optional=True),
                Column(
                    "Target",
                    self._target,
                    11,
                    3,
                    editor=self._edit_target,
                    key="T",
                    tip="Key: T, then a first letter or a number, and Enter.",
                ),
                Column("Hits", self._chance, 6, align=RIGHT, tip="The chance to win a blow."),
                Column(
                    "Mod.",
                    _modifier,
                    4,
                    editor=self._edit_modifier,
                    key="M",
                    tip="The GM's modifier to this fighter's rolls.",
                ),
                Column(
                    "Conditions",
                    _conditions,
                    9,
                    3,
                    editor=self._edit_conditions,
                    key="C",
                    tip="Such as: prone, blinded 3. A number is a count of rounds.",
                ),
                Column(
                    "Side",
                    _side,
                    6,
                    1,
                    editor=self._edit_side,
                    key="S",
                    tip="Type any name to make another side.",
                ),
                Column(
                    "Hide",
                    _hidden,
                    4,
                    align=CENTRE,
                    click=self._hide,
                    key="I",
                    tip="Keeps this one off the players' screen.",
                ),
            ],
            empty="Add the party and some foes above, or start one of your encounters.",
            rows=(4, 6),
        )
        self.details = Tick("Weapons, conditions and sides").when_edited(self._share_room)

    def _share_room(self, details: bool) -> None:
        cramped = self.width() < letters(self, _ROOM_FOR_ALL)
        self.details.show_value(details)
        self.details.setVisible(cramped)
        for column in self.source.columns[1:]:
            self.use_column(column.title, not cramped or (column.title in _DETAILS) == details)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room(self.details.value)
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A column's key brings it into view."""
        for column in self.source.columns:
            if column.key and column.key == event.text().upper() and self.details.isVisible():
                self._share_room(column.title in _DETAILS)
        super().keyPressEvent(event)

    def show_fight(self, campaign: Campaign, present: Mapping[str, Status]) -> None:
        fight = campaign.fight
        self._present, self._targets = present, choose_targets(fight.fighters, present)
        for index, name in enumerate(campaign.settings.statistic_names):
            self.retitle(_FIRST_STATISTIC + index, name)
        self.show_rows([FighterRow(f.id, campaign.character(f.id), f) for f in fight.fighters])

    def _state(self, row: FighterRow) -> Cell:
        if row.fighter.fled:
            return Cell("Fled", Tone.MUTED)
        return health_cell(row.character, self._session.campaign.settings)

    def _target(self, row: FighterRow) -> Cell:
        if self._present.get(row.id) is not Status.CONSCIOUS:
            return Cell(locked=True)
        target = find(self._session.campaign.characters, self._targets.get(row.id))
        if target is None:
            return Cell("Only parries" if row.fighter.holds else "No foe", Tone.MUTED)
        if target.id == row.fighter.target:
            ally = self._session.campaign.fight.by_id[target.id].side == row.fighter.side
            return Cell(target.name, aside="ally" if ally else "", aside_tone=Tone.WARN)
        return Cell(target.name, Tone.MUTED, tip="Suggested: the foe with the fewest attackers.")

    def _chance(self, row: FighterRow) -> Cell:
        campaign = self._session.campaign
        target = campaign.fight.by_id.get(self._targets.get(row.id, ""))
        if target is None:
            return Cell()
        opposing = melee.opposing_dice(campaign, row.fighter, target)
        if opposing is None:
            return chance_cell(1, "The unconscious are hit without a roll.")
        dice = melee.modified_dice(row.character, row.fighter)
        odds = contest_odds(dice, opposing)
        tie, loss = percent(odds[Outcome.TIE]), percent(odds[Outcome.FAILURE])
        return chance_cell(
            odds[Outcome.SUCCESS], f"{dice} against {opposing}: {tie} to tie, {loss} to lose."
        )

    def _edit_target(self, row: FighterRow) -> Choice[str | None]:
        campaign = self._session.campaign
        able = [
            fighter
            for fighter in campaign.fight.fighters
            if fighter.id != row.id
            and self._present.get(fighter.id, Status.DEAD) is not Status.DEAD
        ]
        options: list[tuple[str | None, str]] = []
        for fighter in sorted(able, key=lambda fighter: fighter.side == row.fighter.side):
            out = " (out)" if self._present[fighter.id] is Status.UNCONSCIOUS else ""
            ally = " (ally)" if fighter.side == row.fighter.side else ""
            options.append((fighter.id, f"{campaign.character(fighter.id).name}{out}{ally}"))
        options += [(None, "Suggest a target"), (_HOLD, "Only parry")]

        def write(campaign: Campaign, target: str | None) -> Campaign:
            if target == _HOLD:
                return orders.hold(campaign, row.id)
            return orders.set_target(campaign, row.id, target)

        choice = NameChoice(_HOLD if row.fighter.holds else self._targets.get(row.id), options)
        return choice.bind(self._session, f"Retarget {row.character.name}", write)

    def _edit_weapon(self, row: FighterRow) -> Choice[tuple[int | None, Distance]]:
        options: list[tuple[tuple[int | None, Distance], str]] = []
        kept = row.fighter.distance or melee.USUAL_DISTANCE
        for position, weapon in (*enumerate(row.character.weapons), (None, equipment.FIST)):
            label = f"{weapon.name} {weapon.skill:+}, {weapon.damage}"
            if weapon.ranged:
                options += [
                    ((position, distance), f"{label}, {distance} range ({dice}d6)")
                    for distance, dice in melee.RANGE_DICE.items()
                ]
            else:
                options.append(((position, kept), label))

        def write(campaign: Campaign, chosen: tuple[int | None, Distance]) -> Campaign:
            armed = replace(campaign.character(row.id), wielded=chosen[0])
            return orders.change_fighter(campaign.with_character(armed), row.id, distance=chosen[1])

        choice = Choice((row.character.wielded, kept), options)
        return choice.bind(self._session, f"Change {row.character.name}'s weapon", write)

    def _edit_modifier(self, row: FighterRow) -> ModifierField:
        return ModifierField(row.fighter.modifier).bind(
            self._session,
            f"Change {row.character.name}'s modifier",
            lambda campaign, value: orders.change_fighter(campaign, row.id, modifier=value),
        )

    def _edit_conditions(self, row: FighterRow) -> Field[tuple[Condition, ...]]:
        field = Field(
            row.character.conditions,
            conditions.parse_conditions,
            conditions.format_conditions,
            placeholder="prone 2",
        )
        return field.bind(
            self._session,
            f"Change {row.character.name}'s conditions",
            lambda campaign, value: conditions.set_conditions(campaign, row.id, value),
        )

    def _edit_side(self, row: FighterRow) -> Field[str]:
        return name_field(row.fighter.side).bind(
            self._session,
            f"Change {row.character.name}'s side",
            lambda campaign, side: orders.set_side(campaign, row.id, side),
        )

    def _hide(self, row: FighterRow) -> None:
        hidden = not row.fighter.hidden
        self._session.edit(
            f"{'Hide' if hidden else 'Reveal'} {row.character.name}",
            lambda campaign: orders.set_hidden(campaign, row.id, hidden),
        )


def _name(row: FighterRow) -> Cell:
    gone = row.fighter.fled or status(row.character) is not Status.CONSCIOUS
    return Cell(row.character.name, Tone.MUTED if gone else Tone.PLAIN, bold=not gone)


def _statistic(index: int, row: FighterRow) -> Cell:
    return Cell(gauges=(pool_gauge(row.character.statistics[index]),))


def _weapon(row: FighterRow) -> Cell:
    weapon = equipment.wielded(row.character)
    reach = f", {row.fighter.distance or melee.USUAL_DISTANCE}" if weapon.ranged else ""
    tip = f"Rolls {melee.fight_dice(row.character)}, and does {weapon.damage} damage."
    return Cell(f"{weapon.name} {weapon.skill:+}{reach}", aside=weapon.damage, tip=tip)


def _defence(row: FighterRow) -> Cell:
    working = equipment.defence_working(row.character)
    return Cell(str(equipment.sheet_defence(row.character)), working=working)


def _modifier(row: FighterRow) -> str:
    return f"{row.fighter.modifier:+}" if row.fighter.modifier else ""


def _conditions(row: FighterRow) -> Cell:
    return Cell(conditions.format_conditions(row.character.conditions), Tone.WARN)


def _side(row: FighterRow) -> Cell:
    return Cell(row.fighter.side, Tone.ACCENT if row.fighter.side == PARTY else Tone.PLAIN)


def _hidden(row: FighterRow) -> Cell:
    return Cell(checked=row.fighter.hidden)
