"""The seven ability scores."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from engine.adnd.checks.actions import ability_check
from engine.adnd.sheet import abilities
from engine.adnd.sheet.adjustments import adjustments, in_words
from engine.state.campaign import Campaign
from engine.state.character import MAX_ABILITY, Ability, Character
from gui.session import Session
from gui.tabs.character.sheet import SheetPart
from gui.tabs.character.tiles import Tile
from gui.widgets.containers import stack
from gui.widgets.fields import Field
from gui.widgets.flow import Flow
from gui.widgets.numbers import BlankableNumberField


class AbilityTiles(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tiles = {ability: self._tile(ability) for ability in Ability}
        row = Flow(gap=4)
        for ability, tile in self._tiles.items():
            wide = ability in (Ability.STRENGTH, Ability.DEXTERITY)
            row.add(tile, grow=1, width=11 if wide else 7)
        stack(self, row)

    def _tile(self, ability: Ability) -> Tile:
        name = ability.capitalize()
        field = self._strength() if ability is Ability.STRENGTH else self._score(ability)
        field.setAccessibleName(name)
        field.setPlaceholderText("–")
        tile = Tile(name[:3], field, partial(self.roll, name, ability_check, ability=ability))
        tile.caption.setToolTip(f"Click beside the score to roll a {name} check.")
        return tile

    def _strength(self) -> QLineEdit:
        blank: abilities.Score = (None, None)
        field = Field(blank, abilities.parse_strength, abilities.format_strength, width=4.3)
        self.form.add(
            "Strength",
            field,
            lambda character: abilities.strength_of(character.abilities),
            lambda c, score: replace(c, abilities=abilities.with_strength(c.abilities, score)),
        )
        return field

    def _score(self, ability: Ability) -> QLineEdit:
        field = BlankableNumberField(1, MAX_ABILITY, width=1.8)
        self.bind_ability(ability, field)
        return field

    def show_character(self, campaign: Campaign, character: Character) -> None:
        for ability, parts in adjustments(character).items():
            self._tiles[ability].show_detail(in_words(parts), *parts.values())
