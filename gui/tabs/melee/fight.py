"""The fight in progress."""

from collections.abc import Callable, Container
from functools import partial

from engine import fighting
from engine.fight import fighters, orders
from engine.fight.arrivals import parse_arrivals
from engine.fight.targets import is_decided, standing_sides, statuses
from engine.party.game import Status
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.sting.wounds.actions import set_automatic_choice
from engine.sting.wounds.rules import status
from gui import play
from gui.session import Session
from gui.tabs.melee.fighter_table import FighterTable
from gui.tabs.melee.odds.summary import ForecastSummary
from gui.theme import Tone, set_look
from gui.widgets.buttons import Button
from gui.widgets.choices import Tick
from gui.widgets.containers import Card, stack
from gui.widgets.flow import Flow
from gui.widgets.labels import Label, Line
from gui.widgets.selection import follow_selection, lead_selection
from gui.widgets.suggest import AddField
from gui.widgets.view import View


class ArrivalsField(AddField):
    """Its list keeps the number that has been typed: `4 b` offers `4 Bandit`."""

    def __init__(
        self,
        name: str,
        session: Session,
        add: Callable[[Character, int], object],
        present: Callable[[], Container[str]] = tuple,
    ) -> None:
        def offered() -> list[str]:
            here = present()
            absent = [c for c in session.campaign.characters if not (c.copy_of or c.id in here)]
            return [c.name for c in sorted(absent, key=lambda c: not c.is_template)]

        super().__init__(name, lambda text: add(*parse_arrivals(session.campaign, text)), offered)

    def matches(self, text: str) -> list[str]:
        count, _, name = text.partition(" ")
        if count.isdecimal():
            return [f"{count} {match}" for match in super().matches(name)]
        return super().matches(text)


class FightPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.round, self.state = Label(look="answer"), Line(tone=Tone.MUTED)
        self._play = Button("", partial(play.play_round, session), "primary")
        self._roll = Button(
            "Roll it all  F6",
            partial(play.play_round, session, roll_all=True),
            tip="The app rolls every die of the round, the players' too.",
        )
        self.arrivals = ArrivalsField(
            "Add fighters, such as 4 bandits",
            session,
            self._join,
            lambda: session.campaign.fight.by_id,
        )
        self._party = Button("Add the party", partial(play.join_party, session))
        self._end = Button("End fight", partial(play.end_fight, session))
        top = (
            Flow(self.round)
            .add(self.state, grow=1, width=22)
            .add(self._play)
            .add(self._roll)
            .add(self.arrivals, grow=2, width=12)
            .add(self._party)
            .add(self._end)
        )
        self.table = FighterTable(session)
        lead_selection(self.table, session)
        self.table.picked.connect(self._show_orders)
        self._name = Line(look="strong")
        self._orders = {
            "D": self._order("Hurt", "D", play.hurt),
            "H": self._order("Heal", "H", play.heal),
            "F": self._order("Flee", "F", _flee),
            "R": self._order("Revive", "R", play.revive),
            "Delete": self._order("Remove", "Delete", _remove),
        }
        self._automatic = Tick(
            "Creatures choose their wounds", tip="Off, the GM picks the statistic for each wound."
        ).bind(
            session,
            "Change who chooses wounds",
            set_automatic_choice,
        )
        orders = Flow().add(self._name, width=12)
        for button in self._orders.values():
            orders.add(button)
        keys = Line("T target, W weapon", tone=Tone.MUTED)
        orders.add(keys, grow=1, width=10).add(self._automatic)
        self.table.keys = {key: button.click for key, button in self._orders.items()}
        card = Card("", top, self.table.details, self.table, orders, fill=self.table)
        stack(self, card, ForecastSummary(session)).setStretch(0, 1)
        self.setFocusProxy(self.table)

    def _order(self, text: str, key: str, act: Callable[[Session, Character], object]) -> Button:
        def pressed() -> None:
            if row := self.table.current:
                act(self.session, row.character)

        return Button(text, pressed, tip=f"Key, in the table: {key}.")

    def refresh(self, campaign: Campaign) -> None:
        fight, present = campaign.fight, statuses(campaign)
        self.table.show_fight(campaign, present)
        follow_selection(self.table, self.session)
        self.setFocusProxy(self.table if fight.fighters else self.arrivals)
        sides = standing_sides(fight.fighters, present)
        state = ", ".join(f"{side} {count}" for side, count in sides.items())
        state = f"Standing: {state or 'nobody'}" if fight.fighters else ""
        over = is_decided(fight, present)
        set_look(self._play, "" if over else "primary")
        set_look(self._end, "primary" if over else "")
        set_look(self._party, "" if fight.fighters else "primary")
        self.round.show_text(f"Round {fight.round}" if fight.fighters else "No fight")
        self.state.show_text(state)
        self._play.show_text("Go on  F5" if fight.mid_round else "Play round  F5")
        for button in (self._play, self._roll, self._end):
            button.setEnabled(bool(fight.fighters))
        self._automatic.show_value(fight.sting.automatic_choice)
        self._show_orders()

    def _show_orders(self) -> None:
        row = self.table.current
        self._name.show_text(row.character.name if row else "")
        for key, button in self._orders.items():
            can = row is not None and (key != "R" or status(row.character) is not Status.CONSCIOUS)
            button.setEnabled(can)
        self._orders["F"].show_text("Rejoin" if row and row.fighter.fled else "Flee")

    def _join(self, character: Character, count: int) -> None:
        action = partial(fighting.join, character_id=character.id, count=count)
        self.session.play(f"Add {character.name}", action)


def _flee(session: Session, character: Character) -> None:
    session.play(
        f"Flee or rejoin: {character.name}", partial(orders.flee, character_id=character.id)
    )


def _remove(session: Session, character: Character) -> None:
    session.edit(f"Remove {character.name}", partial(fighters.leave, character_id=character.id))
