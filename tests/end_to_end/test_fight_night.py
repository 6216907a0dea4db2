"""Five against seven, to the end, with interruptions and within the budgets for keys."""

from random import Random

from engine.fight.targets import is_decided, statuses
from engine.format import codec
from engine.state.character import Armour
from engine.state.journal import Event
from engine.sting.wounds.rules import automatic_choice, current_values
from tests.engine.evening import evening
from tests.engine.table import character


def keys_for(app, act):
    before = app.keys
    act()
    return app.keys - before


def answer_the_prompt(app, random):
    """As the table would: one key for a wound, and one total for a die."""
    if app.campaign.wounds:
        wound = app.campaign.wounds[0]
        values = current_values(app.campaign.character(wound.character))
        app.press(str(automatic_choice(values, wound.points) + 1))
    else:
        count = int(app.prompt.rpartition(", ")[2][0])
        app.answer(sum(random.randint(1, 6) for _ in range(count)))


def test_five_against_seven(launch):
    random = Random(3)
    tamsin = character("Tamsin", (9, 9, 9), "Bow", 2, armour=Armour.LEATHER)
    app = launch(evening().with_character(tamsin), "Melee")
    app.click("Add the party")
    assert keys_for(app, lambda: (app.press("Ctrl+B"), app.answer("4 bandits"))) <= 6
    app.answer("2 archers", "ogre")
    table = app.table("Fighters")
    table.order("Archer 2", "I")
    assert "Archer 2" not in table.column("Target")
    table.click("Brann")
    assert keys_for(app, lambda: app.press("T", "O", "Return")) == 3
    assert table.cell("Ogre 1", "Target").text == "Brann"

    app.keys = 0
    app.press("F5")
    while "fight dice" in app.prompt or ": shot" in app.prompt:
        answer_the_prompt(app, random)
    assert app.keys == 1 + 5

    def note(app):
        app.press("Ctrl+M")
        app.answer("The rain gets heavier")
        app.press("F5")
        return app

    def restart(app):
        saved = codec.encode(app.campaign)
        app.window.close()
        return launch(codec.decode(saved), "Melee")

    def second_thoughts(app):
        app.press("Ctrl+D", "Escape")
        return app

    def undo_and_redo(app):
        app.press("Ctrl+Z", "Ctrl+Y")
        return app

    interruptions = [note, second_thoughts, undo_and_redo] * 2 + [restart, undo_and_redo]
    while not is_decided(app.campaign.fight, statuses(app.campaign)):
        if app.prompt is None:
            app.press("F5")
            continue
        if interruptions and random.random() < 0.5:
            asked, dice = app.prompt, app.campaign.fight.dice
            app = interruptions.pop(0)(app)
            assert (app.prompt, app.campaign.fight.dice) == (asked, dice)
        answer_the_prompt(app, random)
    assert not interruptions
    rounds = app.campaign.fight.round - 1
    assert sum(entry.kind is Event.ROUND for entry in app.campaign.journal) == rounds
    app.click("End fight")
    app.press("Return")
    assert not app.campaign.fight.fighters
