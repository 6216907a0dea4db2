from engine.adnd.skiing import rules as skiing
from engine.adnd.skiing.actions import ski, ski_for_a_month
from engine.state.character import Abilities, Proficiency
from tests.engine.table import campaign_of, character, play


def run(given):
    held = tuple(map(Proficiency, given["proficiencies"]))
    abilities = Abilities(*given["abilities"])
    campaign = campaign_of(character("Hero", abilities=abilities, proficiencies=held))
    for event in given["events"]:
        if event == "month":
            campaign = play(campaign, ski_for_a_month, character_id="hero")
        else:
            campaign = play(campaign, ski, [event], character_id="hero")
    hero = campaign.character("hero")
    return {"penalty": skiing.penalty(hero), "needs": skiing.target(hero).total}
