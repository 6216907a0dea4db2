"""The party and foes of the game night that the end-to-end tests play."""

from engine.state.character import Abilities, Armour, Kind, Proficiency, Skill, Weapon
from tests.engine.table import campaign_of, character


def scored(**scores):
    return tuple(Proficiency(name, score=score) for name, score in scores.items())


def adventurer(name, statistics, weapon, skill, armour=Armour.LEATHER, **fields):
    return character(name, statistics, weapon, skill, armour=armour, movement=12, **fields)


BRANN = adventurer(
    "Brann", (12, 8, 9), "Sword", 3, Armour.CHAIN, shield=True, purse_cp=2000,
    character_class="Fighter", level=3, abilities=Abilities(17, 11, 15),
    proficiencies=(Proficiency("Weaponsmithing", 3, 14),),
)  # fmt: skip
WREN = adventurer(
    "Wren", (7, 12, 9), "Dagger", 2, skills=(Skill("Lockpicking", 2),), height_in=66.0,
    character_class="Thief", level=1, abilities=Abilities(10, 17, 12, perception=14),
    proficiencies=scored(Jumping=14, Tumbling=15),
)  # fmt: skip
HILD = adventurer(
    "Hild", (11, 9, 8), "Axe", 2, climbing_gear=True, purse_cp=100,
    character_class="Ranger", level=3, abilities=Abilities(14, 13, 15),
    proficiencies=scored(Mountaineering=15, Bowyer=13, Singing=12),
)  # fmt: skip
LIO = adventurer(
    "Lio", (8, 10, 10), "Sword", 1,
    character_class="Bard", level=2, abilities=Abilities(9, 14, 11, charisma=16),
    proficiencies=scored(Instrument=16, Singing=14),
)  # fmt: skip
BANDIT = character("Bandit", (6, 6, 5), "Club", 1, kind=Kind.CREATURE, armour=Armour.LEATHER)
ARCHER = character("Archer", (5, 8, 5), "Bow", 2, kind=Kind.CREATURE)
OGRE = character(
    "Ogre", (16, 5, 6), kind=Kind.CREATURE, fight_dice=3, defence="1d6",
    weapons=(Weapon("Tree trunk", "3d6"),), wielded=0,
)  # fmt: skip


def evening(**fields):
    """The sheets as the night starts, without Wren's thief table. Ids are lower-case names."""
    return campaign_of(BRANN, WREN, HILD, LIO, BANDIT, ARCHER, OGRE, **fields)
