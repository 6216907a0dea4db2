"""What the players may see.

An entry itself says who may see it, so renaming or deleting someone can never change that.
"""

from typing import overload

from msgspec.structs import replace

from engine.state.character import Character
from engine.state.journal import Entry, Event, Journal
from engine.state.record import swapped


def is_secret(entry: Entry) -> bool:
    return entry.secret or bool(entry.hidden_with)


@overload
def as_players_see(record: Entry) -> Entry | None: ...
@overload
def as_players_see(record: Character) -> Character: ...
def as_players_see(record: Entry | Character) -> Entry | Character | None:
    """The one way to the players' screen, a recap, a printed page or an exported file."""
    if isinstance(record, Character):
        return replace(record, gm_notes="")
    if is_secret(record) or record.kind is Event.NOTE:
        return None
    if record.for_players:
        return replace(record, text=record.for_players, rolls=(), working=(), overrides=())
    return record


def with_hidden(journal: Journal, character_id: str) -> Journal:
    """Hide what was written about a fighter since they joined this fight, and nothing older."""
    pages = journal.pages
    for number in reversed(range(len(pages))):
        for position, entry in reversed(list(enumerate(pages[number]))):
            if entry.kind is Event.FIGHT_END:
                return Journal(pages)
            if character_id in entry.about:
                hidden = replace(entry, hidden_with=(*entry.hidden_with, character_id))
                pages = swapped(pages, number, swapped(pages[number], position, hidden))
                if entry.kind is Event.ARRIVAL:
                    return Journal(pages)
    return Journal(pages)


def with_revealed(journal: Journal, character_id: str) -> Journal:
    """Give back what `with_hidden` took. What was written meanwhile stays secret."""

    def revealed(entry: Entry) -> Entry:
        return replace(entry, hidden_with=tuple(i for i in entry.hidden_with if i != character_id))

    # Saving and searching know an unchanged page by its identity.
    return Journal(
        tuple(
            tuple(map(revealed, page)) if any(character_id in e.hidden_with for e in page) else page
            for page in journal.pages
        )
    )
