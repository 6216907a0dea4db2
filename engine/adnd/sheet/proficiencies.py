"""Non-weapon proficiencies: their names, scores and slots."""

from functools import cache, lru_cache

from msgspec.structs import replace

from engine.adnd.sheet.classes import has_class, level_in
from engine.core.book import book_table
from engine.core.breakdown import Breakdown, Origin, Rule, Term
from engine.state.character import Character, Proficiency, ProficiencyKind
from engine.state.crafting import MAX_SCORE

OwnList = tuple[ProficiencyKind, ...]

_OTHER_NAMES = {
    "literacy": "reading/writing",
    "read/write": "reading/writing",
    "reading and writing": "reading/writing",
    "instrument": "musical instrument",
    "musical instruments": "musical instrument",
    "dance": "dancing",
    "bowyer": "bowyer/fletcher",
    "fletcher": "bowyer/fletcher",
    "mountain climbing": "mountaineering",
}
_TERRAIN_SKILLS = ("survival", "tracking")
_RANGERS_TRACKING = Proficiency("Tracking", 0, bonus=True)

book_proficiencies = book_table("proficiencies", list[ProficiencyKind])


@lru_cache(maxsize=4096)
def split_name(name: str) -> tuple[str, str]:
    """Lower-case base and variant: `Survival (arctic)` and `Arctic Survival` read alike."""
    base, _, variant = " ".join(name.casefold().split()).partition("(")
    base = base.strip().replace(" / ", "/")
    for skill in _TERRAIN_SKILLS:
        if skill in base.replace(",", " ").replace(":", " ").split() and not variant:
            base, variant = skill, base.replace(skill, "")
    return _OTHER_NAMES.get(base, base), variant.strip(" ),:-")


@cache
def _book() -> dict[tuple[str, str], ProficiencyKind]:
    return {split_name(kind.name): kind for kind in book_proficiencies()}


def all_held(character: Character) -> tuple[Proficiency, ...]:
    """Those on the sheet, and the Tracking that every ranger has."""
    listed = character.proficiencies
    if has_class(character, "ranger") and all(
        split_name(p.name) != ("tracking", "") for p in listed
    ):
        return (*listed, _RANGERS_TRACKING)
    return listed


def held(character: Character, name: str) -> Proficiency | None:
    """The character's proficiency of this name. Failing that, a bare name takes any variant."""
    base, variant = split_name(name)
    stand_in = None
    for proficiency in all_held(character):
        its_base, its_variant = split_name(proficiency.name)
        if its_base == base:
            if its_variant == variant:
                return proficiency
            stand_in = stand_in or proficiency
    return None if variant else stand_in


def catalogue(own: OwnList) -> list[ProficiencyKind]:
    kinds = _book() | {split_name(kind.name): kind for kind in own}
    return sorted(kinds.values(), key=lambda kind: kind.name.casefold())


def kind_of(name: str, own: OwnList) -> ProficiencyKind | None:
    exact = split_name(name)
    for key in (exact, (exact[0], "")):
        kind = next((kind for kind in own if split_name(kind.name) == key), _book().get(key))
        if kind:
            return kind
    return None


def score(character: Character, proficiency: Proficiency, own: OwnList) -> Breakdown | None:
    """None when no score is typed and none can be worked out."""
    if proficiency.score is not None:
        typed = Term("Typed score", proficiency.score, Origin.SHEET)
        return Breakdown(proficiency.name, (typed,), Rule.PROFICIENCIES)
    kind = kind_of(proficiency.name, own)
    if kind is None or kind.ability is None or kind.modifier is None:
        return None
    if (ability := character.abilities.of(kind.ability)) is None:
        return None
    base = Term(kind.ability.capitalize(), ability, Origin.SHEET)
    working = (
        Breakdown(proficiency.name, (base,), Rule.PROFICIENCIES)
        .plus("Modifier", kind.modifier, Origin.GM if kind in own else Origin.BOOK)
        .plus("Extra slots", _extra_slots(proficiency.slots, kind), Origin.BOOK)
    )
    if not _is_tracking(proficiency):
        return working
    if not has_class(character, "ranger"):
        return working.plus("Not a ranger", -6, Origin.BOOK)
    return working.plus("Ranger's levels", (level_in(character, "ranger") or 0) // 3, Origin.BOOK)


def _is_tracking(proficiency: Proficiency) -> bool:
    return split_name(proficiency.name)[0] == "tracking"


def _extra_slots(slots: int, kind: ProficiencyKind | None) -> int:
    return max(0, slots - max(1, kind.slots if kind else 1))


def with_slots(proficiency: Proficiency, slots: int, own: OwnList) -> Proficiency:
    """A further slot adds 1 to a typed score, as it does to one that is worked out."""
    if (typed := proficiency.score) is not None:
        kind = kind_of(proficiency.name, own)
        typed += _extra_slots(slots, kind) - _extra_slots(proficiency.slots, kind)
        typed = max(0, min(MAX_SCORE, typed))
    return replace(proficiency, slots=slots, score=typed)


def uses_slots(proficiency: Proficiency) -> bool:
    return not proficiency.bonus and split_name(proficiency.name)[0] != "skiing"


def slots_used(character: Character) -> int:
    """A ranger pays only for what is added to Tracking."""
    free = _book()["tracking", ""].slots if has_class(character, "ranger") else 0
    paid = (p for p in character.proficiencies if uses_slots(p))
    return sum(max(0, p.slots - free * _is_tracking(p)) for p in paid)
