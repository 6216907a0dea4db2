from engine.adnd.sheet import figures
from engine.state.adnd import ClassLevel, Save
from engine.state.character import Abilities, Armour, Encumbrance
from tests.engine.table import character


def classes_of(given):
    return tuple(ClassLevel(name, level) for name, level in given["classes"])


def run(given):
    hero = character(
        "Hero",
        classes=classes_of(given),
        abilities=Abilities(dexterity=given["dexterity"]),
        armour=Armour(given["armour"]),
        shield=given["shield"],
        encumbrance=Encumbrance(given["encumbrance"]),
    )
    return {
        "thac0": figures.thac0(hero).total,
        "saves": [figures.saving_throw(hero, save).total for save in Save],
        "armour_class": figures.armour_class(hero).total,
    }
