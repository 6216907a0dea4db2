"""What can be exported and printed. The menus list these without loading the code that does it."""

from enum import StrEnum

from engine.state.settings import RuleSets


class Exported(StrEnum):
    SELECTED = "selected character"
    PARTY = "party"
    BESTIARY = "bestiary"


class Spreadsheet(StrEnum):
    ROSTER = "roster"
    THIEF = "thief table"
    LEDGER = "crafting ledger"

    @property
    def rule_set(self) -> RuleSets:
        return RuleSets.BOTH if self is Spreadsheet.ROSTER else RuleSets.ADND


class Printout(StrEnum):
    SHEET = "Character sheet"
    PARTY = "Party summary"
    LEDGER = "Crafting ledger"
    CLIMB = "Climb"
    ADVENTURE = "Adventure"

    @property
    def rule_set(self) -> RuleSets:
        return RuleSets.ADND if self in (Printout.LEDGER, Printout.CLIMB) else RuleSets.BOTH
