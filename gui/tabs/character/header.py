"""The top of the sheet: what the two rule sets share."""

from engine.party.armour import armour_name
from engine.party.roster import with_kind, with_name
from engine.state.character import KIND_NAMES, Armour, Character, Encumbrance, Kind
from gui.session import Session
from gui.tabs.character.sheet import SheetPart
from gui.widgets.choices import Choice, Tick
from gui.widgets.containers import Card, labelled, stack
from gui.widgets.fields import money_field, name_field
from gui.widgets.flow import Flow


class Header(SheetPart):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        form = self.form
        self.name = name_field(width=11)
        form.add("name", self.name, lambda character: character.name, self._renamed)
        kinds = {**KIND_NAMES, Kind.PLAYER: "Player"}
        kind = Choice(Kind.PLAYER, kinds.items())
        form.add("kind", kind, lambda character: character.kind, self._with_kind)
        armour = Choice(Armour.NONE, [(each, armour_name(each)) for each in Armour])
        load = Choice(Encumbrance.NONE, [(each, each.capitalize()) for each in Encumbrance])
        shield = Tick("Shield")
        form.attribute("shield", shield, "shield")
        fields = (
            Flow()
            .add(labelled("Name", self.name), grow=3)
            .add(labelled("Kind", kind))
            .add(form.field("Armour", armour, "armour"))
            .add(shield)
            .add(form.field("Encumbrance", load, "encumbrance"))
            .add(form.field("Purse", money_field(width=12), "purse_cp"), grow=1)
        )
        stack(self, Card("", fields, fill=fields))

    def _renamed(self, character: Character, name: str) -> Character:
        return with_name(self.session.campaign, character, name)

    def _with_kind(self, character: Character, kind: Kind) -> Character:
        return with_kind(self.session.campaign, character, kind)
