"""The sheet's notes: the player's, and the GM's."""

from gui.session import Session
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
        private = LongText(
            "GM's notes", "Never printed or exported, unless you tick them.", lines=4
        )
        self.form.attribute("the GM's notes", private, "gm_notes")
        shared = Card("Notes, shared with the player", notes, player, fill=notes)
        stack(
            self, columns((shared, 44), (Card("Notes for the GM alone", private, fill=private), 44))
        )
