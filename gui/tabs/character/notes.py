"""The sheet's notes, beside its possessions."""

from gui.session import Session
from gui.tabs.character.possessions import Possessions
from gui.tabs.character.sheet import SheetPart
from gui.widgets.containers import Card, columns, stack
from gui.widgets.fields import text_field
from gui.widgets.long_text import LongText


class NotesPage(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        notes = LongText("Notes", "History, looks, debts, whatever is worth keeping.", lines=6)
        self.form.attribute("notes", notes, "notes")
        player = self.form.field("Player", text_field(), "player")
        card = Card("Notes", notes, player, fill=notes)
        stack(self, columns((card, 44), (Possessions(session), 44)))
