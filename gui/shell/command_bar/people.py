"""Who a command is about."""

from collections.abc import Iterable
from functools import cached_property
from typing import Generic, TypeVar

from msgspec import Struct

from engine.state.campaign import Campaign
from engine.state.character import Character, Kind
from gui.shell.command_bar.matching import Fit, Index, index_of, is_certain, words_of

T = TypeVar("T")
_PARTY_WORDS = {("party",), ("the", "party"), ("all",), ("everyone",)}


class NameMatch(Struct, Generic[T], frozen=True):
    """Someone whom the text may name, with what the rest of it then says."""

    character: Character
    rest: T
    fit: Fit
    sure: bool


def is_party(text: str) -> bool:
    return words_of(text) in _PARTY_WORDS


class People:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @cached_property
    def everyone(self) -> list[Character]:
        """The likeliest first: the party, the fight, other NPCs, the bestiary."""
        fighting, player = self._campaign.fight.by_id, Kind.PLAYER
        return sorted(
            self._campaign.characters,
            key=lambda c: 0 if c.kind is player else 1 if c.id in fighting else 2 + c.is_template,
        )

    @cached_property
    def _index(self) -> Index:
        return index_of(tuple([character.name for character in self.everyone]))

    def find(self, text: str) -> list[tuple[Character, Fit]]:
        # A number alone is likelier to be an amount than the end of a name.
        worst = Fit.LOOSE if text.strip().isdecimal() else Fit.EXACT
        found = self._index.find(text).items()
        return [(self.everyone[position], fit and max(fit, worst)) for position, fit in found]

    def matches(self, readings: Iterable[tuple[str, T]]) -> list[NameMatch[T]]:
        """Weigh every way to split the text into a name and the rest. At most one is sure.

        A bestiary entry stands aside for its copies in the fight.
        """
        found = [(c, rest, fit) for name, rest in readings for c, fit in self.find(name)]
        copied = {character.copy_of for character, _, _ in found}
        found = sorted((each for each in found if each[0].id not in copied), key=lambda e: e[2])
        certain = is_certain([fit for _, _, fit in found])
        return [NameMatch(*each, sure=certain and not place) for place, each in enumerate(found)]
