"""How the Encounters page describes an AD&D foe."""

from engine.adnd.sheet import figures
from engine.adnd.sheet.attacks import Range, attack_in_hand
from engine.state.adnd import Use
from engine.state.character import Character


def has_range(character: Character) -> bool:
    return attack_in_hand(character, Range.SHORT).use is not Use.MELEE


def summary(character: Character) -> str:
    points, attack = character.hit_points, attack_in_hand(character)
    worth = figures.experience_value(character)
    parts = (
        f"{points.current} hp" if points else f"HD {character.hit_dice or '–'}",
        f"AC {figures.armour_class(character).total}",
        f"THAC0 {attack.adjusted_thac0.total}",
        attack.damage_text(),
        f"{worth.total:,} XP" if worth else "",
    )
    return " · ".join(filter(None, parts))
