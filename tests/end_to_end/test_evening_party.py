"""Step 0 of the game night: the party, typed into an empty campaign."""

import re

from PySide6.QtWidgets import QTabBar

from engine.adnd.levelling import level_up
from engine.state.campaign import new_campaign
from engine.state.character import Pool
from engine.sting.wounds import actions as wounds
from tests.engine.evening import evening
from tests.engine.table import play

WEAPON = "Add a weapon, such as Sword +3"
PROFICIENCY = "Add a proficiency, such as Singing or Singing 14"
PARTY = {
    "Brann": (
        "Fighter",
        3,
        (12, 8, 9),
        "Sword +3",
        "Chain",
        (17, 11, 15),
        ["Weaponsmithing 14"],
        "20 gp",
    ),
    "Wren": (
        "Thief",
        1,
        (7, 12, 9),
        "Dagger +2",
        "Leather",
        (10, 17, 12),
        ["Jumping 14", "Tumbling 15"],
        "0",
    ),
    "Hild": (
        "Ranger",
        3,
        (11, 9, 8),
        "Axe +2",
        "Leather",
        (14, 13, 15),
        ["Mountaineering 15", "Bowyer 13", "Singing 12"],
        "1 gp",
    ),
    "Lio": (
        "Bard",
        2,
        (8, 10, 10),
        "Sword +1",
        "Leather",
        (9, 14, 11),
        ["Instrument 16", "Singing 14"],
        "0",
    ),
}


def enter(app, name):
    character_class, level, statistics, weapon, armour, abilities, proficiencies, purse = PARTY[
        name
    ]
    app.press("Ctrl+N")
    app.answer(name)
    app.choose("Armour", armour)
    app.fill("Purse", purse)
    app.turn_to("Sting")
    for statistic, value in zip(("Body", "Agility", "Mind"), statistics, strict=True):
        app.fill(statistic, value)
    app.fill(WEAPON, weapon)
    app.turn_to("AD&D")
    for field, value in (("Class", character_class), ("Level", level), ("Movement", 12)):
        app.fill(field, value)
    for ability, value in zip(("Strength", "Dexterity", "Constitution"), abilities, strict=True):
        app.fill(ability, value)
    for proficiency in proficiencies:
        app.fill(PROFICIENCY, proficiency)


def test_the_party_is_entered(launch):
    app = launch(new_campaign("Evening"))
    enter(app, "Brann")
    app.click("Shield")
    enter(app, "Wren")
    app.fill("Perception", 14)
    app.fill("Height", "5'6\"")
    app.turn_to("Sting")
    app.fill("Add a skill, such as Riding +2", "Lockpicking +2")
    enter(app, "Hild")
    app.click("Climbing gear")
    enter(app, "Lio")
    app.fill("Charisma", 16)
    assert app.find("Reaction").placeholderText() == "+6"

    app.turn_to("Sting")
    speeds = []
    for name in PARTY:
        app.table("Roster").click(name)
        speeds.append(app.figure("Speed"))
    assert speeds == ["48 ft", "52 ft", "49 ft", "50 ft"]
    brann, wren, hild, _ = app.campaign.characters
    assert brann.statistics == (Pool(12, 12), Pool(8, 8), Pool(9, 9))
    assert (brann.shield, brann.purse_cp, brann.weapons[0].skill) == (True, 2000, 3)
    assert (wren.height_in, wren.skills[0].bonus, wren.weapons[0].damage) == (66, 2, "1d6+1")
    assert [(p.name, p.slots, p.score) for p in hild.proficiencies] == [
        ("Mountaineering", 1, 15),
        ("Bowyer", 1, 13),
        ("Singing", 1, 12),
    ]


def test_each_rule_set_can_be_hidden_and_nothing_is_lost(launch):
    hurt = play(evening(), wounds.hurt, character_id="wren", points=2, statistic=2)
    app = launch(play(hurt, level_up, character_id="wren"))
    before = app.campaign

    def everything_in_sight(rule_sets):
        app.press("Ctrl+,")
        app.choose("Rule sets", rule_sets)
        app.press("Escape")
        app.window.activateWindow()
        for bar in app.visible(QTabBar):
            tabs = [bar.tabRect(index) for index in range(bar.count()) if bar.isTabVisible(index)]
            assert [tab.left() for tab in tabs] == [0, *(tab.right() + 1 for tab in tabs[:-1])]
            assert all(tab.width() for tab in tabs)
        return "\n".join(app.text() for _ in app.every_page())

    sting = everything_in_sight("Sting only")
    assert "Agility" in sting
    assert not re.search(r"(?i)\blevel\b|\bNWP|proficienc|\bhp\b|hit points|Thief|Climbing", sting)
    adnd = everything_in_sight("AD&D only")
    assert "Level" in adnd
    assert not re.search(r"Body|Agility|Mind|12/12", adnd)
    everything_in_sight("Both")
    assert app.campaign == before
