"""Writing in the journal."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.core.breakdown import Breakdown
from engine.core.dice import Dice, parse_dice
from engine.core.errors import Invalid
from engine.core.referee import Referee, Roll
from engine.state.campaign import Campaign
from engine.state.character import Character
from engine.state.journal import Entry, Journal, Topic


def is_hidden(campaign: Campaign, about: Sequence[Character]) -> bool:
    hidden = campaign.fight.hidden_ids
    return any(character.id in hidden for character in about)


def record(
    campaign: Campaign,
    referee: Referee,
    topic: Topic,
    text: str,
    *,
    about: Sequence[Character] = (),
    working: Sequence[Breakdown] = (),
    rolls: Sequence[Roll] | None = None,
    secret: bool = False,
) -> Campaign:
    """Add an entry with the GM's overrides and, unless `rolls` names some, every new roll."""
    entry = Entry(
        topic=topic,
        text=text,
        minute=campaign.minute,
        written=referee.now,
        rule_sets=campaign.settings.rule_sets,
        about=tuple(character.name for character in about),
        rolls=referee.take_rolls(rolls),
        working=tuple(working),
        overrides=referee.take_overrides(),
        secret=secret or referee.secret or is_hidden(campaign, about),
    )
    return replace(campaign, journal=campaign.journal.plus(entry))


def made_secret(journal: Journal, names: set[str], is_first: Callable[[Entry], bool]) -> Journal:
    """With the entries about each name secret, back to the one that `is_first`."""
    pages, names = list(journal.pages), set(names)
    for number in reversed(range(len(pages))):
        if not names:
            break
        page = list(pages[number])
        for position, entry in reversed(list(enumerate(page))):
            if not names.isdisjoint(entry.about):
                page[position] = replace(entry, secret=True)
                if is_first(entry):
                    names.difference_update(entry.about)
        # Saving and searching know an unchanged page by its identity.
        if tuple(page) != pages[number]:
            pages[number] = tuple(page)
    return Journal(tuple(pages))


def add_note(campaign: Campaign, referee: Referee, *, text: str) -> Campaign:
    if not text.strip():
        raise Invalid("Type the note first.")
    return record(campaign, referee, Topic.NOTE, text.strip())


def free_roll(
    campaign: Campaign, referee: Referee, dice: Dice, about: Sequence[Character] = ()
) -> tuple[Campaign, Roll]:
    roll = referee.roll(dice, who="GM", why="free roll", typed=False)
    text, working = f"Rolled {dice}: {roll.total}.", [roll.working(str(dice), None)]
    return record(campaign, referee, Topic.ROLL, text, about=about, working=working), roll


def roll_dice(campaign: Campaign, referee: Referee, *, notation: str) -> Campaign:
    return free_roll(campaign, referee, parse_dice(notation))[0]
