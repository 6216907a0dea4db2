"""Finished items and purse movements on the sheet."""

from engine.adnd.crafting import ledger
from engine.core.money import format_money
from engine.core.phrases import game_day
from engine.state.campaign import Campaign
from engine.state.character import Character, PurseMovement
from engine.state.crafting import Project
from gui.models.rows import RIGHT, Cell, Column
from gui.session import Session
from gui.tabs.character.sheet import SheetPart
from gui.theme import Tone
from gui.widgets.containers import Card, stack
from gui.widgets.table import Table


def _amount(movement: PurseMovement) -> Cell:
    if movement.copper > 0:
        return Cell(f"+{format_money(movement.copper)}", Tone.GOOD)
    return Cell(format_money(movement.copper))


def _finished_on(project: Project) -> str:
    return f"Day {game_day(ledger.last_worked(project))}"


class Possessions(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._movements: Table[PurseMovement] = Table(
            "Purse movements",
            [
                Column("Date", lambda movement: f"Day {game_day(movement.minute)}", 7),
                Column("For", lambda movement: movement.reason, 14, 1),
                Column("Amount", _amount, 14, align=RIGHT),
            ],
            row_id=None,
            empty="Coin that is paid or earned in play is listed here.",
        )
        self._items: Table[Project] = Table(
            "Finished items",
            [
                Column("Date", _finished_on, 7),
                Column("Item", lambda item: Cell(item.name, aside=ledger.status(item)), 14, 1),
                Column("Price", lambda item: format_money(item.price_cp), 14, align=RIGHT),
            ],
            empty="What is made or repaired on the Crafting tab is listed here.",
            rows=(2, 6),
        )
        self._purse = Card("Purse", self._movements, fill=self._movements)
        self._finished = Card("Finished items", self._items)
        stack(self, self._purse, self._finished).setStretch(0, 1)

    def show_character(self, campaign: Campaign, character: Character) -> None:
        self._purse.title.show_text(f"Purse: {format_money(character.purse_cp)}")
        self._movements.show_rows(character.purse_movements[::-1])
        self._items.show_rows(ledger.finished_by(campaign, character.id)[::-1])
        self._finished.setVisible(campaign.settings.adnd)
