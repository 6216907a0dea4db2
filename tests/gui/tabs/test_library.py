import pytest

from engine.state.settings import RuleSets, Settings
from tests.engine.evening import evening
from tests.engine.table import campaign_of
from tests.gui.inspection import clipped, keyboard_faults


def test_browsing_leaves_the_campaign_alone_until_a_creature_is_opened(launch):
    empty = campaign_of(settings=Settings(RuleSets.ADND))
    app = launch(empty)
    app.click("Creature library")
    assert len(app.table("Library").rows) == 84
    app.answer("regenerates")
    assert app.table("Library").rows[0][:5] == ["Troll", "6+6", "4", "13", "1d4+4/1d4+4/1d8+4"]
    assert app.campaign == empty
    app.table("Library").click("Troll", "Sheet")
    assert app.find("Hit dice").text() == "6+6"


def test_a_search_that_finds_nobody_goes_on_to_the_library_and_into_the_fight(launch):
    app = launch(campaign_of(evening().character("wren"), settings=Settings(RuleSets.ADND)))
    app.press("Ctrl+F")
    app.answer("gnoll")
    app.table("Library").click("Gnoll", "Fight")
    app.answer(3)
    copies = [each for each in app.campaign.characters if each.copy_of]
    assert len(copies) == 3
    assert all(2 <= each.hit_points.maximum <= 16 for each in copies)
    app.table("Roster").click("Wren")
    assert app.find("Name").text() == "Wren"


@pytest.mark.parametrize("size", [(1366, 768), (1093, 614)])
@pytest.mark.parametrize("rule_sets", RuleSets)
def test_it_fits_and_shows_only_the_games_in_use(launch, rule_sets, size):
    app = launch(evening(settings=Settings(rule_sets)), size=size)
    app.click("Creature library")
    titles = app.table("Library").titles
    assert ("THAC0" in titles) == (rule_sets is not RuleSets.STING)
    assert ("Statistics, damage" in titles) == (rule_sets is not RuleSets.ADND)
    assert [*clipped(app), *keyboard_faults(app)] == []
