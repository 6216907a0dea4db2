import pytest
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication

from engine.state.character import Pool
from engine.state.fight import Encounter
from engine.state.settings import RuleSets, Settings
from tests.engine.exchange.block_cases import CASES
from tests.engine.party import BRANN
from tests.engine.table import campaign_of
from tests.gui.files.exchanging import drop, paste

ORCS = "Orcs (3): AC 6; MV 9; HD 1; hp 5, 4, 7; THAC0 19; #AT 1; Dmg 1-8; SZ M; ML 11; XP 15"


def copies(app):
    return [
        (c.name, c.hit_points and c.hit_points.maximum)
        for c in app.campaign.characters
        if c.copy_of
    ]


@pytest.mark.parametrize("rule_sets", [RuleSets.ADND, RuleSets.BOTH])
def test_three_keys_lead_from_the_clipboard_to_a_round_and_the_paste_is_one_step(launch, rule_sets):
    app = launch(campaign_of(replace(BRANN, hit_points=Pool(9, 9)), settings=Settings(rule_sets)))
    before = app.campaign
    app.turn_to("Melee")
    QGuiApplication.clipboard().setText(ORCS)
    app.press("Ctrl+V")
    app.wait()
    assert ["Damage", "1d8", "#AT: 1; Dmg: 1-8"] in app.table("Figures").rows
    app.press("Return")
    assert copies(app) == [("Orcs 1", 5), ("Orcs 2", 4), ("Orcs 3", 7)]
    assert "brann" in app.campaign.fight.by_id
    app.press("Ctrl+Z")
    assert app.campaign == before
    app.press("Ctrl+Y", "F5")
    assert app.campaign.fight.rules is RuleSets.ADND


def test_elsewhere_they_go_into_the_bestiary_and_never_over_a_namesake(launch):
    app = launch(campaign_of())
    for text in (ORCS, ORCS, ORCS.replace("AC 6", "AC 4")):
        paste(app, text)
        app.press("Return")
    assert [(c.name, c.armour_class) for c in app.campaign.characters] == [
        ("Orcs", 6),
        ("Orcs v2", 4),
    ]
    paste(app, ORCS)
    app.click("Add to the fight")
    assert len(copies(app)) == 3
    assert app.window.fight_is_in_view


@pytest.mark.parametrize("prepared", [(), (Encounter("e", "Ambush"),)])
def test_an_encounter_keeps_the_number_and_the_hit_points(launch, prepared):
    app = launch(campaign_of(BRANN, encounters=prepared))
    app.turn_to("Melee")
    app.turn_to("Encounters")
    paste(app, ORCS)
    app.press("Return")
    assert [each.name for each in app.campaign.encounters] == ["Ambush" if prepared else "Orcs"]
    app.click("Start with the party")
    assert [points for _, points in copies(app)] == [5, 4, 7]


def test_a_missing_name_and_damage_are_asked_for(launch):
    app = launch(campaign_of())
    paste(app, "AC 7; HD 1-1; #AT 2; Dmg by weapon")
    app.press("Return")
    assert "Type the name first" in app.text()
    app.answer("Bog imp")
    assert "What damage does Bog imp do?" in app.text()
    app.answer("lots")
    assert not app.campaign.characters
    app.fill("Answer", "spear")
    app.press("Return")
    [imp] = app.campaign.characters
    assert (imp.name, imp.routines[0].damage) == ("Bog imp", ("1d6", "1d6"))


def test_a_figure_is_corrected_in_the_preview(launch):
    app = launch(campaign_of())
    paste(app, CASES["Aligned columns"][0])
    app.table("Creatures").click(1)
    app.table("Figures").fill(3, "Read as", "-3")
    app.click("Add to the bestiary")
    assert [each.armour_class for each in app.campaign.characters] == [5, -3]


def test_a_sting_campaign_says_what_it_takes_and_keeps_the_rest(launch):
    app = launch(campaign_of(BRANN, settings=Settings(RuleSets.STING)))
    app.turn_to("Melee")
    paste(app, ORCS)
    assert "This campaign uses Sting" in app.text()
    assert "What are the Body, Agility and Mind of Orcs?" in app.text()
    app.answer("8/6/4")
    [orcs] = app.campaign.bestiary
    assert (orcs.statistics[0].maximum, orcs.weapons[0].damage, orcs.thac0) == (8, "1d8", 19)
    app.press("F5")
    assert app.campaign.fight.rules is RuleSets.STING


def test_a_dropped_file_names_its_block_and_prose_is_refused(launch, tmp_path):
    app = launch(campaign_of())
    (tmp_path / "Eel.md").write_text("**AC** 7, **HD** 2, **Dmg** 1-4")
    drop(app, tmp_path / "Eel.md")
    app.press("Return")
    assert [each.name for each in app.campaign.bestiary] == ["Eel"]
    paste(app, "The road winds on, and the rain does not stop.")
    assert "It has no stat block" in app.text()


def test_a_text_field_keeps_its_own_paste(launch):
    app = launch(campaign_of(BRANN))
    QGuiApplication.clipboard().setText("Ox")
    app.find("Name").setFocus()
    app.press("Ctrl+V")
    assert app.campaign.characters[0].name in ("BrannOx", "OxBrann", "Ox")
