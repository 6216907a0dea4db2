from engine.fight.fighters import join
from engine.fight.orders import hold
from engine.state.character import Armour
from tests.engine.sting.fights import type_dice, typed_round
from tests.engine.table import campaign_of, character, play


def run(given):
    campaign = campaign_of(
        character("Attacker", (9, 9, 9), given["weapon"], skill=50),
        character("Defender", (9, 9, 9), armour=Armour(given["armour"]), shield=given["shield"]),
    )
    campaign = play(campaign, join, character_id="attacker", side="One")
    campaign = play(campaign, join, character_id="defender", side="Other")
    campaign = typed_round(hold(campaign, "defender"), [7, 7])
    campaign = type_dice(campaign, lambda call: given[f"{call.purpose}_roll"])
    return {"wound": campaign.wounds[0].points if campaign.wounds else 0}
