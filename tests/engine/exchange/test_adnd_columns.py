import pytest
from msgspec.structs import replace

from engine.adnd.sheet import figures
from engine.adnd.sheet.bestiary import book_creatures
from engine.adnd.sheet.weapons import parse_weapon
from engine.exchange.summaries import Summariser, changes
from engine.state.adnd import ClassLevel, Saves, Spell
from engine.state.character import Abilities, Armour, Character, Condition
from engine.state.settings import RuleSets, Settings
from tests.engine.exchange.sheets import as_text, imported
from tests.engine.exchange.test_writing import assert_comes_back, cells, roster
from tests.engine.table import campaign_of

ASA = Character(
    "asa",
    "Asa",
    race="Half-elf",
    alignment="CG",
    armour=Armour.LEATHER,
    classes=(ClassLevel("Fighter", 4, 9000), ClassLevel("Mage", 5, 21000)),
    abilities=Abilities(18, 16, exceptional=76),
    saves=Saves(spell=3),
    adnd_weapons=(replace(parse_weapon("Long sword +1"), speed=1), parse_weapon("Kris 1d4/1d3")),
    spells=(Spell("Sleep"),),
    conditions=(Condition("cursed", modifier=-2),),
)
MONSTERS = """Name,HD,HP,AC,Move,Damage,THAC0,Size,Morale,XP,#AT
Troll,6+6,33,4,12,5-8/5-8/5-12,13,L,Elite (14),"1,400",3
Ogre,4+1,19,5,9,1-10 or by weapon +6,,,,,1
Rat,1/4,1,10,15,1,20,T,,7,
Bat,1,2,8,3,1d4 (x2),,,,,
Crab,2,9,-1,6,1-6,,,,,2
Knight,2,9,5,15,1d6/1d8 vs L,,,,,
"""


def edited(campaign, without=(), **changed):
    [row] = cells(roster(campaign))
    row = {title: text for title, text in (row | changed).items() if title not in without}
    return as_text([list(row), list(row.values())])


def test_the_new_fields_have_columns():
    [row] = cells(roster(campaign_of(ASA)))
    wanted = {
        "Race": "Half-elf",
        "Level": "4 & 5",
        "Experience": "9000 & 21000",
        "Exceptional Strength": "76",
        "Armour class": "6",
        "THAC0": "17",
        "Save vs spell": "3",
        "AD&D weapons": "Long sword +1; Kris 1d4/1d3",
    }
    assert {title: row[title] for title in wanted} == wanted


@pytest.mark.parametrize("rule_sets", RuleSets)
def test_characters_and_the_books_creatures_come_back_unchanged(rule_sets):
    typed = replace(ASA, id="b", name="Bo", thac0=17, armour_class=6)
    assert_comes_back(campaign_of(ASA, typed, *book_creatures(), settings=Settings(rule_sets)))


@pytest.mark.parametrize("into", [campaign_of(), campaign_of(ASA)])
def test_a_worked_out_figure_follows_an_edited_level_or_armour(into):
    text = edited(campaign_of(ASA), Level="9 & 5", Armour="Plate")
    [asa] = imported(into, text).characters
    assert (asa.thac0, asa.armour_class, asa.saves) == (None, None, Saves(spell=3))
    assert (figures.thac0(asa).total, figures.armour_class(asa).total) == (12, 1)


def test_the_columns_alone_rebuild_the_sheet_and_an_edited_figure_is_typed_over():
    text = edited(campaign_of(ASA), without=["Oakheart data"], THAC0="11")
    [asa] = imported(campaign_of(), text).characters
    assert (asa.classes, asa.abilities, asa.race) == (ASA.classes, ASA.abilities, "Half-elf")
    assert (asa.thac0, asa.armour_class, asa.saves) == (11, None, Saves(spell=3))
    assert [(w.name, w.plus) for w in asa.adnd_weapons] == [("Long sword", 1), ("Kris", 0)]


def test_a_players_own_sheet_arms_them_from_the_book():
    text = "Name,Class,Level,XP,Weapons\nAsa,Fighter,2,2500,Long sword +1; Dagger"
    [asa] = imported(campaign_of(), text).characters
    assert asa.classes == (ClassLevel("Fighter", 2, 2500),)
    assert [(w.damage, w.plus) for w in asa.adnd_weapons] == [("1d8", 1), ("1d4", 0)]


def test_the_preview_lists_the_new_fields():
    other = replace(
        ASA, alias="Hood", race="Elf", thac0=9, adnd_weapons=(), spells=(), conditions=()
    )
    summarise = Summariser(campaign_of()).of
    titles = {change.title for change in changes(summarise(ASA), summarise(other))}
    assert titles == {"Alias", "Race", "THAC0", "AD&D weapons", "Spells", "Conditions"}


def test_a_monster_list_gives_every_figure(check):
    found = check(MONSTERS)
    keys = ("hit_dice", "armour_class", "attacks", "thac0", "size", "morale", "experience")
    assert found["kind"] == "creatures"
    assert [[record.get(key) for key in keys] for record in found["records"]] == [
        ["6+6", 4, ["1d4+4", "1d4+4", "1d8+4"], 13, "L", 14, 1400],
        ["4+1", 5, ["1d10"], None, None, None, None],
        ["1/4", 10, ["1"], 20, "T", None, 7],
        ["1", 8, ["1d4", "1d4"], None, None, None, None],
        ["2", -1, ["1d6", "1d6"], None, None, None, None],
        ["2", 5, ["1d6"], None, None, None, None],
    ]


def test_every_column_of_secrets_goes_to_the_gms_notes():
    text = "Name,Notes,Secret,GM notes\nHilda,Keeps the inn,A smuggler,Owes the duke\n"
    [hilda] = imported(campaign_of(), text).characters
    assert hilda.notes == "Keeps the inn"
    assert sorted(hilda.gm_notes.splitlines()) == ["A smuggler", "Owes the duke"]
