from engine.adnd.sheet import load
from engine.adnd.sheet.abilities import parse_strength, with_strength
from engine.state.belongings import Item
from engine.state.character import Abilities, Armour
from tests.engine.table import character


def run(given):
    hero = character(
        "Hero",
        abilities=with_strength(Abilities(), parse_strength(given["strength"])),
        armour=Armour(given["armour"]),
        shield=given["shield"],
        purse_cp=given["purse_cp"],
        items=tuple(Item("Thing", count, pounds) for pounds, count in given["items"]),
    )
    return {"pounds": load.load_lb(hero), "encumbrance": load.encumbrance(hero)}
