import pytest
from msgspec.structs import replace

from engine.format import codec
from engine.state.character import Abilities, Kind
from tests.engine.evening import evening
from tests.engine.table import character

GUIDE = character("Guide", (6, 6, 6), kind=Kind.NPC, abilities=Abilities(strength=9))


@pytest.fixture
def app(launch):
    app = launch(evening().with_character(GUIDE), "Melee")
    app.click("Who is here tonight")
    app.table("Who is here").click("Wren", "Here")
    app.table("Who is here").click("Guide", "Here")
    app.press("Escape")
    return app


def test_the_sidebar_and_the_fight_follow_who_is_here(app):
    assert app.table("Party").column("Party") == ["Brann", "Hild", "Lio", "Guide"]
    assert "Absent: Wren" in app.text()
    app.command("Add the party to the fight")
    sides = {fighter.id: fighter.side for fighter in app.campaign.fight.fighters}
    assert sides == dict.fromkeys(["brann", "hild", "lio", "guide"], "Party")


def test_a_party_check_follows_who_is_here(app):
    app.command("The app rolls every die")
    app.press("Ctrl+K")
    app.answer("party strength")
    assert app.campaign.journal.last(1)[0].about == ("brann", "hild", "lio", "guide")


def test_deleting_or_changing_someone_leaves_the_party_sound(app):
    gone = app.campaign.without("wren").without("guide")
    assert codec.decode(codec.encode(gone)) == gone
    promoted = app.campaign.with_character(replace(GUIDE, kind=Kind.PLAYER))
    assert [who.name for who in promoted.party].count("Guide") == 1
