from engine.actions.melee import choose_statistic
from engine.actions.time import rest
from engine.actions.wounds import hurt
from engine.rules.movement import speed
from engine.rules.wounds import status
from tests.engine.table import campaign_of, character, currents, maxima, play


def run(given):
    campaign = campaign_of(character("Hero", given["maximum"]))
    for statistic, wound in given["hits"]:
        campaign = play(campaign, hurt, character_id="hero", points=wound)
        campaign = play(campaign, choose_statistic, statistic=statistic)
    if given["rest_days"]:
        campaign = play(campaign, rest, days=given["rest_days"])
    hero = campaign.character("hero")
    return {
        "current": currents(campaign, "hero"),
        "maximum": maxima(campaign, "hero"),
        "status": status(hero),
        "speed": speed(hero, campaign.settings).total,
    }
