from engine.adnd.sheet.experience import award_experience
from engine.state.character import Abilities
from tests.engine.cases.adnd_sheet import classes_of
from tests.engine.table import campaign_of, character, play


def run(given):
    hero = character("Hero", classes=classes_of(given), abilities=Abilities(*given["abilities"]))
    others = [character(f"Other {number}") for number in range(1, given["sharers"])]
    after = play(campaign_of(hero, *others), award_experience, points=given["award"])
    return {"gained": [held.experience for held in after.character("hero").classes]}
