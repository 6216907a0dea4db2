"""The sheet's two lists of proficiencies."""

from engine.adnd.sheet import proficiencies
from engine.adnd.sheet.edits import with_weapon_proficiency
from engine.state.campaign import Campaign
from engine.state.character import Character, Proficiency, WeaponProficiency
from engine.sting import equipment
from gui.models.rows import Cell, Column
from gui.session import Session
from gui.tabs.character.sheet import ListColumns, ListRow, SheetPart
from gui.widgets.containers import Card, columns, stack
from gui.widgets.fields import name_field
from gui.widgets.numbers import BlankableNumberField, NumberField
from gui.widgets.suggest import AddField
from gui.widgets.table import Table

_BONUS = "A bonus proficiency uses no slot."


class Proficiencies(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        stack(self, columns((self._non_weapon_card(), 58), (self._weapon_card(), 28)))

    def _non_weapon_card(self) -> Card:
        self._list: ListColumns[Proficiency] = ListColumns(
            self.form, "proficiencies", "proficiency"
        )
        edit = self._list.editor
        self.table: Table[ListRow[Proficiency]] = Table(
            "Proficiencies",
            [
                Column(
                    "Proficiency", lambda r: r.item.name, 14, 3, editor=edit("name", name_field)
                ),
                Column(
                    "Slots",
                    lambda row: str(row.item.slots),
                    4.5,
                    editor=edit("slots", lambda: NumberField(1, 0, 20), self._with_slots),
                ),
                Column(
                    "Score",
                    self._score,
                    14,
                    1,
                    editor=edit("score", lambda: BlankableNumberField(0, 99)),
                    tip="Type over a score, or empty it to go back to the book's.",
                ),
                self._list.tick("Bonus", "bonus", _BONUS),
                self._list.remove(),
            ],
            empty="Pick from the book's list below, or type your own.",
            rows=(2, 4),
        )
        add = self.proficiency_field("Add a proficiency, such as Singing or Singing 14")
        return Card("", self.table, add, fill=self.table)

    def _weapon_card(self) -> Card:
        self._weapon_list: ListColumns[WeaponProficiency] = ListColumns(
            self.form, "weapon_proficiencies", "weapon proficiency"
        )
        name = self._weapon_list.editor("name", name_field)
        self.weapons: Table[ListRow[WeaponProficiency]] = Table(
            "Weapon proficiencies",
            [
                Column("Weapon proficiency", lambda row: row.item.name, 10, 1, editor=name),
                self._weapon_list.tick("Bonus", "bonus", _BONUS),
                self._weapon_list.remove(),
            ],
            empty="No weapon proficiencies.",
            rows=(2, 4),
        )
        add = AddField(
            "Add a weapon proficiency",
            lambda text: self.form.change(
                "Add weapon proficiency", lambda sheet: with_weapon_proficiency(sheet, text)
            ),
            lambda: (weapon.name for weapon in equipment.WEAPONS),
        )
        return Card("", self.weapons, add, fill=self.weapons)

    def _with_slots(self, proficiency: Proficiency, slots: int) -> Proficiency:
        return proficiencies.with_slots(proficiency, slots, self.session.campaign.proficiencies)

    def _score(self, row: ListRow[Proficiency]) -> Cell:
        assert self.form.record is not None
        own = self.session.campaign.proficiencies
        score = proficiencies.score(self.form.record, row.item, own)
        if score is None:
            kind = proficiencies.kind_of(row.item.name, own)
            ability = kind.ability if kind and kind.modifier is not None else None
            return Cell("–", aside=f"needs {ability[:3].capitalize()}" if ability else "type it")
        first = score.terms[0].label[:3]
        source = "typed" if row.item.score is not None else f"{first} {score.arithmetic}"
        return Cell(str(score.total), bold=True, aside=source, working=score)

    def show_character(self, campaign: Campaign, character: Character) -> None:
        self.table.show_rows(self._list.rows(character))
        self.weapons.show_rows(self._weapon_list.rows(character))
