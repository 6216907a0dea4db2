"""The odds of a skill test across the difficulties, and what retrying does to them."""

from engine.core.phrases import percent
from engine.sting.skill_tests.odds import skill_odds
from engine.sting.skill_tests.rules import DIFFICULTIES
from gui.theme import Tone
from gui.widgets.plot import Plot, Series, Shape


def by_difficulty(bonus: int, dice: int) -> tuple[str, Plot]:
    shown = sorted({*DIFFICULTIES, dice, dice + 1})
    across, here = [skill_odds(bonus, each) for each in shown], skill_odds(bonus, dice)
    series = (
        Series("Success", tuple(odds.success for odds in across)),
        Series("Tie", tuple(odds.tie for odds in across)),
        Series("Failure", tuple(odds.failure for odds in across), Tone.BAD),
    )
    labels, titles = tuple(map(str, shown)), ("Dice of difficulty", "Chance")
    return (
        f"Retrying every tie raises success to {percent(here.success + here.gain)}, "
        f"at a {percent(here.risk)} risk of aggravating the task.",
        Plot(Shape.STACKED, labels, series, *titles, chances=True, mark=shown.index(dice)),
    )
