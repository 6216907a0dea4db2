"""Each fighter's odds, in this round and by the end of the fight."""

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.core.phrases import percent
from engine.state.campaign import Campaign
from gui.background import Cancelled
from gui.models.cells import chance_cell
from gui.models.rows import RIGHT, Cell, Column
from gui.tabs.melee.odds.headline import estimate, margin_text
from gui.tabs.melee.odds.outlook import Outlook, look_ahead
from gui.theme import Tone
from gui.widgets.table import Table

if TYPE_CHECKING:
    from engine.fight.forecast.result import Fate
    from engine.sting.melee.odds.combatant import Combatant
    from engine.sting.melee.odds.duel import Attack


class FateRow(Struct, frozen=True):
    id: str
    name: str
    combatant: "Combatant"
    fate: "Fate"
    target: str = ""
    attack: "Attack | None" = None


def look_closely(campaign: Campaign, cancelled: Cancelled) -> tuple[Outlook, list[FateRow]]:
    from engine.sting.melee.odds.duel import attack
    from engine.sting.melee.odds.lineup import aimed_lineup

    outlook = look_ahead(campaign, cancelled)
    everyone, sheets, rows = aimed_lineup(campaign).combatants, outlook.characters, []
    for sheet, combatant, fate in zip(sheets, everyone, outlook.forecast.fates, strict=True):
        if cancelled():
            break
        if (target := combatant.target) is None:
            rows.append(FateRow(sheet.id, sheet.name, combatant, fate))
        else:
            odds = attack(combatant, everyone[target])
            rows.append(FateRow(sheet.id, sheet.name, combatant, fate, sheets[target].name, odds))
    return outlook, rows


class FatesTable(Table[FateRow]):
    def __init__(self, *, with_attacks: bool, rows: tuple[int, int]) -> None:
        self._outlook: Outlook | None = None
        attacks: list[Column[FateRow]] = [
            Column("Target", _target, 8, 1, optional=True),
            Column("Hits", _hits, 6.5, align=RIGHT, tip="The exact chance to win the round."),
            Column(
                "Wounds", _wounds, 5.5, align=RIGHT, tip="To win it, and get through the defence."
            ),
        ]
        super().__init__(
            "Odds by fighter",
            [
                Column("Fighter", _name, 11, 1),
                *(attacks if with_attacks else ()),
                self._risk("Drops", "drops", "The chance to be out or dead by the end."),
                self._risk("Injury", "lasting_injury", "The chance of a lasting injury."),
                Column("Loses", _loses, 4.5, align=RIGHT, tip="Points lost, on average."),
            ],
            rows=rows,
        )

    def show_fates(self, outlook: Outlook | None, rows: list[FateRow]) -> None:
        self._outlook = outlook
        self.show_rows(rows)

    def _risk(self, title: str, field: str, tip: str) -> Column[FateRow]:
        read: Callable[[Fate], float] = attrgetter(field)

        def cell(row: FateRow) -> Cell:
            if self._outlook is None or (field == "drops" and not row.combatant.stands):
                return Cell("Down", Tone.MUTED)
            if _is_left_alone(row):
                return Cell()
            chance, fights = read(row.fate), self._outlook.forecast.fights
            grave = chance >= 0.25 and row.combatant.side == self._outlook.side
            margin = margin_text(self._outlook, chance)
            tip = f"{margin}, from {fights:,} fights. Dies in {estimate(row.fate.dies)}."
            return Cell(estimate(chance), Tone.BAD if grave else Tone.PLAIN, bold=grave, tip=tip)

        return Column(title, cell, 6.5, align=RIGHT, tip=tip)


def _is_left_alone(row: FateRow) -> bool:
    return not (row.combatant.stands or row.fate.points_lost)


def _name(row: FateRow) -> Cell:
    stands = row.combatant.stands
    return Cell(row.name, Tone.PLAIN if stands else Tone.MUTED, bold=stands)


def _target(row: FateRow) -> Cell:
    parries = row.combatant.stands and row.combatant.holds
    return Cell("Only parries", Tone.MUTED) if parries else Cell(row.target)


def _hits(row: FateRow) -> Cell:
    if row.attack is None:
        return Cell()
    return chance_cell(row.attack.wins, f"Against {row.target}: {percent(row.attack.ties)} to tie.")


def _wounds(row: FateRow) -> Cell:
    if row.attack is None:
        return Cell()
    tip = f"{percent(row.attack.wins)} to hit × {percent(1 - row.attack.wounds[0])} to get through."
    return Cell(percent(row.attack.draws_blood), tip=tip)


def _loses(row: FateRow) -> str:
    return "" if _is_left_alone(row) else f"{row.fate.points_lost:,.1f}"
