"""Every armour side by side. The sheet stays as it is."""

from functools import partial

from engine.adnd.thief import rules as thief
from engine.adnd.thief.rules import SKILL_NAMES, SKILLS, SkillRow, armour_rows
from engine.party.armour import armour_name
from engine.state.campaign import Campaign
from engine.state.character import Armour, Character
from gui.models.rows import RIGHT, Cell, Column
from gui.session import Session
from gui.tabs.character.sheet import SheetPart, tight_card
from gui.tabs.character.thief.cells import SHORT_NAMES
from gui.theme import Tone
from gui.widgets.containers import stack
from gui.widgets.table import Table

Armours = tuple[Armour, ...]


class ArmoursPage(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._now: list[SkillRow] = []
        self._worn = Armour.NONE
        totals: list[Column[Armours]] = [
            Column(SHORT_NAMES[skill], partial(self._total, i), 6, 1, RIGHT, tip=SKILL_NAMES[skill])
            for i, skill in enumerate(SKILLS)
        ]
        self.table: Table[Armours] = Table(
            "Armours",
            [Column("Totals in each armour; ▲ is better", self._name, 21), *totals],
            row_id=None,
            rows=(10, 10),
        )
        stack(self, tight_card(self.table))

    def show_character(self, campaign: Campaign, character: Character) -> None:
        self._now, self._worn = thief.table(campaign, character), character.armour
        self.table.show_rows([armours for armours, _ in armour_rows()])

    def _name(self, armours: Armours) -> Cell:
        worn = self._worn in armours
        name = ", ".join(map(armour_name, armours)).capitalize()
        return Cell(name, bold=worn, aside="worn" if worn else "", aside_tone=Tone.ACCENT)

    def _total(self, index: int, armours: Armours) -> Cell:
        now = self._now[index]
        if self._worn in armours:
            return Cell(f"{now.total}%", bold=True, working=now.working)
        row = thief.in_armour(now, armours[0])
        if row.total == now.total:
            return Cell(f"{row.total}%", Tone.MUTED, working=row.working)
        mark, tone = ("▲ ", Tone.GOOD) if row.total > now.total else ("", Tone.PLAIN)
        tip = f"{row.total - now.total:+} on what is worn"
        return Cell(f"{mark}{row.total}%", tone, working=row.working, tip=tip)
