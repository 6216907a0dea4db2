"""The book's creatures, and the hit points of a new copy."""

from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from engine.adnd.sheet.weapons import parse_routine
from engine.core.book import book_table
from engine.core.dice import Dice
from engine.core.hit_dice import parse_hit_dice
from engine.core.phrases import letters_of, parse_whole, quoted
from engine.core.referee import Referee
from engine.state.adnd import MAX_TARGET, Routine, Size
from engine.state.campaign import Campaign
from engine.state.character import MAX_POINTS, Character, Kind, Pool


class _BookCreature(Struct, frozen=True, forbid_unknown_fields=True):
    armour_class: int
    hit_dice: str
    thac0: int
    attacks: tuple[str, ...]
    movement: int
    size: Size
    morale: tuple[int, int] | None
    experience: int
    appearing: tuple[int, int] | None
    specials: tuple[str, ...]
    other_movement: str = ""
    weapon_is_a_ruling: bool = False


_table = book_table("creatures", dict[str, _BookCreature])


@cache
def book_creatures() -> tuple[Character, ...]:
    """Bestiary entries that no campaign holds until it uses them. Their ids never change."""
    return tuple(_entry(name, creature) for name, creature in sorted(_table().items()))


def _entry(name: str, creature: _BookCreature) -> Character:
    notes = ["From the AD&D 2nd edition Monstrous Manual."]
    if creature.appearing:
        fewest, most = creature.appearing
        notes.append(f"Number appearing: {most if fewest == most else f'{fewest} to {most}'}.")
    if creature.weapon_is_a_ruling:
        notes.append("The book leaves its weapon open; this one is a suggestion.")
    return Character(
        f"adnd-{letters_of(name)}",
        name,
        Kind.CREATURE,
        notes=" ".join(notes),
        armour_class=creature.armour_class,
        thac0=creature.thac0,
        movement=creature.movement,
        hit_dice=creature.hit_dice,
        routines=(Routine(creature.attacks),),
        size=creature.size,
        morale=creature.morale[0] if creature.morale else None,
        experience_value=creature.experience,
        specials=", ".join(filter(None, (*creature.specials, creature.other_movement))),
    )


def hit_point_dice(character: Character) -> Dice | None:
    """What a new copy rolls. None if the entry gives a number, or has no hit dice."""
    if character.hit_points or character.hit_dice is None:
        return None
    return parse_hit_dice(character.hit_dice).hit_points


def with_rolled_hit_points(character: Character, total: int) -> Character:
    points = max(1, min(MAX_POINTS, total))
    return replace(character, hit_points=Pool(points, points))


def ask_for_figures(campaign: Campaign, referee: Referee, creature: Character) -> Character:
    """Only what a fight needs. THAC0, saves and experience follow from the hit dice."""

    def checked(text: str) -> str:
        parse_hit_dice(text)
        return text.strip()

    hit_dice = referee.ask(f"{quoted(creature.name)} is new. What are its hit dice?", checked, "1")
    armour_class = referee.ask(
        "What is its armour class?", partial(parse_whole, low=-MAX_TARGET, high=MAX_TARGET), "7"
    )
    routine = referee.ask(
        "What is the damage of each attack, such as 1d3/1d3/1d6?", parse_routine, "1d6"
    )
    return replace(creature, hit_dice=hit_dice, armour_class=armour_class, routines=(routine,))
