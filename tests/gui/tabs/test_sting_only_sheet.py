from msgspec.structs import replace

from engine.state.character import Armour
from engine.state.settings import RuleSets, Settings
from tests.engine.evening import BRANN, evening


def armours(gm):
    box = gm.find("Armour")
    return [box.itemText(index) for index in range(box.count())]


def test_a_sting_campaign_offers_its_own_armours_and_keeps_any_other_that_is_worn(launch):
    campaign = evening(settings=Settings(RuleSets.STING))
    gm = launch(campaign.with_character(replace(BRANN, armour=Armour.SCALE)))
    assert armours(gm) == ["None", "Leather", "Chain", "Scale", "Plate"]
    assert gm.find("Armour").currentText() == "Scale"
    assert "Encumbrance" not in gm.text()
    gm.choose("Armour", "Plate")
    assert gm.sheet("Brann").armour is Armour.PLATE
    assert armours(gm) == ["None", "Leather", "Chain", "Plate"]
    gm.press("Ctrl+Z")
    assert gm.find("Armour").currentText() == "Scale"
