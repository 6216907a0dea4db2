"""The field in which fighters are named, for a fight or an encounter."""

from collections.abc import Callable, Container

from engine.fight.arrivals import parse_arrivals
from engine.state.character import Character
from gui.session import Session
from gui.widgets.suggest import AddField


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
