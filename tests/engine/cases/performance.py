from engine.adnd.performance.actions import give_performance
from engine.state.character import Abilities, Proficiency
from tests.engine.table import campaign_of, character, play


def run(given):
    talents = [Proficiency(f"Art {n}", score=score) for n, score in enumerate(given["scores"])]
    hero = character(
        "Hero",
        character_class="Bard" if given["bard"] else "Fighter",
        abilities=Abilities(charisma=given["charisma"]),
        proficiencies=tuple(talents),
    )
    names = [talent.name for talent in talents]
    dice = dict(zip(names, given["rolls"], strict=True), Charisma=given["charisma_roll"])
    campaign = play(
        campaign_of(hero),
        give_performance,
        lambda question: dice.get(question.why, given["pay_roll"]),
        character_id="hero",
        talents=names,
        charisma=given["charisma_roll"] is not None,
    )
    return {"grade": campaign.venue.acts[-1].grade, "cp": campaign.character("hero").purse_cp}
