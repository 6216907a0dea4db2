"""The one choice of armour that both games read."""

from engine.state.character import Armour


def armour_name(armour: Armour) -> str:
    return armour.replace("_", " ").capitalize()
