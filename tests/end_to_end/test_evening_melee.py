"""Step 2 of the game night: four against six, with every die typed."""

from engine.core.referee import DiceMode
from engine.format import codec
from tests.engine.evening import evening

BODY, AGILITY, MIND = "1", "2", "3"
NAMES = {f"B{n}": f"Bandit {n}" for n in range(1, 5)} | {"Archer": "Archer 1", "Ogre": "Ogre 1"}


def name(short):
    return NAMES.get(short, short)


def aim(app, **targets):
    for attacker, target in targets.items():
        app.table("Fighters").choose(name(attacker), "Target", name(target))


def fight_dice(app, arrow_range, **totals):
    app.press("F5")
    for who, total in totals.items():
        assert app.prompt.startswith(f"{name(who)}: "), app.prompt
        app.answer(total)
    assert app.prompt.startswith("GM: range"), app.prompt
    app.answer(arrow_range)


def blow(app, attacker, defender, damage, defence, statistic=None):
    assert app.prompt.startswith(f"{name(attacker)}: damage to {name(defender)}"), app.prompt
    app.answer(damage, defence)
    if statistic:
        app.press(statistic)


def shown(app, who):
    table = app.table("Fighters")
    figures = [table.text(name(who), column) for column in ("Body", "Agility", "Mind")]
    return figures + table.pills(name(who))


def this_round(app, who):
    table = app.table("Fighters")
    return table.cell(name(who), "Roll").text, *table.pills(name(who), len(table.titles) - 1)


def test_four_against_six(launch):
    app = launch(evening(), "Melee", dice_mode=DiceMode.TYPED)
    app.click("Add the party")
    app.press("Ctrl+B")
    app.answer("4 bandits", "archer", "ogre")
    app.click("Creatures choose their wounds")

    aim(app, Brann="Ogre", Wren="B1", Hild="B2", Lio="B3")
    # Those four strike back by themselves.
    aim(app, B4="Lio", Archer="Wren")
    fight_dice(app, 9, Brann=7, Wren=6, Hild=9, Lio=8, B1=7, B2=5, B3=4, B4=5, Archer=8, Ogre=12)
    assert [this_round(app, who) for who in ("Brann", "Wren", "Hild", "B4", "Archer")] == [
        ("10", "Loses, 10 to 12"),
        ("8", "Ties, 8 to 8"),
        ("11", "Wins, 11 to 6"),
        ("6", "Parried, 6 to 9"),
        ("10", "Wins, 10 to 9"),
    ]
    blow(app, "Hild", "B2", 13, 4, BODY)
    blow(app, "Lio", "B3", 9, 3, BODY)
    blow(app, "Archer", "Wren", 7, 2, MIND)
    blow(app, "Ogre", "Brann", 11, 6, BODY)
    assert app.journal(2) == "Wren ties with Bandit 1, 8 to 8. Bandit 4 is parried by Lio, 6 to 9."
    assert shown(app, "Brann") == ["8/12", "8/8", "9/9"]
    assert shown(app, "B2") == ["-3/5", "6/6", "5/5", "out"]
    assert shown(app, "B3") == ["0/6", "6/6", "5/5"]
    assert shown(app, "Wren")[2] == "4/9"
    assert this_round(app, "Brann") == ("10", "Takes 4")
    assert this_round(app, "Hild") == ("11", "Deals 9")

    aim(app, Hild="Ogre", Archer="Hild")
    fight_dice(app, 11, Brann=9, Wren=10, Hild=6, Lio=4, B1=3, B3=9, B4=8, Archer=5, Ogre=10)
    blow(app, "Brann", "Ogre", 12, 3, BODY)
    blow(app, "Wren", "B1", 2, 5)
    assert "absorbed" in app.journal()
    blow(app, "B3", "Lio", 10, 2, AGILITY)
    blow(app, "B4", "Lio", 9, 2, MIND)
    assert app.prompt is None
    assert shown(app, "Ogre")[0] == "7/16"
    assert shown(app, "Lio")[:3] == ["8/8", "2/10", "3/10"]
    assert shown(app, "Hild") == ["11/11", "9/9", "8/8"]
    assert shown(app, "Archer") == ["5/5", "8/8", "5/5"]
    app.table("Fighters").click("Lio")
    app.turn_to("Character")
    assert app.figure("Speed") == "42 ft"

    fight_dice(app, 9, Brann=8, Wren=9, Hild=10, Lio=7, B1=4, B3=5, B4=11, Archer=7, Ogre=9)
    blow(app, "Brann", "Ogre", 8, 2, BODY)
    blow(app, "Wren", "B1", 6, 1, BODY)
    blow(app, "Hild", "Ogre", 12, 4, MIND)
    blow(app, "Lio", "B3", 10, 4, AGILITY)
    blow(app, "B4", "Lio", 12, 1)
    assert shown(app, "Ogre") == ["1/16", "5/5", "-2/6", "out"]
    assert shown(app, "B3")[:3] == ["0/6", "0/6", "5/5"]
    assert [button.text() for button in app.window.prompt_bar.prompt.buttons] == [
        "1:  Body 8 → -3\nout, maximum 7",
        "2:  Agility 2 → -9\nout, maximum 9",
        "3:  Mind 3 → -8\nout, maximum 9",
    ]
    app.press(MIND)
    assert shown(app, "Lio")[2:] == ["-8/9", "out"]
    app.press("Ctrl+Z")
    assert shown(app, "Lio")[2:] == ["3/10"]

    # The wound is still waiting after a restart.
    saved = codec.encode(app.campaign)
    targets = app.table("Fighters").column("Target")
    app.window.close()
    app = launch(codec.decode(saved), "Melee", dice_mode=DiceMode.TYPED)
    assert app.table("Fighters").column("Target") == targets
    assert app.prompt == "Lio takes 11 from Bandit 4"
    app.press(BODY)
    assert shown(app, "Lio") == ["-3/7", "2/10", "3/10", "out"]
    assert "Archer 1 just misses Hild, 9 to 9." in app.journal(3)
    assert "Round 4" in app.text()

    aim(app, Brann="B4", Hild="B3", B4="Brann", B3="Hild", Archer="Brann")
    fight_dice(app, 8, Brann=8, Wren=8, Hild=7, B1=5, B3=4, B4=6, Archer=10)
    blow(app, "Brann", "B4", 14, 3, BODY)
    blow(app, "Wren", "B1", 4, 3, BODY)
    blow(app, "Hild", "B3", 9, 4, MIND)
    blow(app, "Archer", "Brann", 6, 7)
    assert shown(app, "B4") == ["-5/5", "6/6", "5/5", "out"]
    assert shown(app, "B3") == ["0/6", "0/6", "0/5", "dead"]
    assert shown(app, "B1")[::3] == ["-2/6", "out"]
    app.table("Fighters").click("Archer 1")
    app.press("F")
    assert "Standing: Party 3" in app.text()
    assert {c.name: [pool.current for pool in c.statistics] for c in app.campaign.party} == {
        "Brann": [8, 8, 9],
        "Wren": [7, 12, 4],
        "Hild": [11, 9, 8],
        "Lio": [-3, 2, 3],
    }
