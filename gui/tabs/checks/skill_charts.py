"""The odds of a skill test across the difficulties, and what retrying does to them."""

from engine.core.phrases import percent
from engine.sting.skill_tests.odds import skill_odds
from engine.sting.skill_tests.rules import DIFFICULTIES, dice_text
from gui.theme import Tone
from gui.widgets.chart import Chart
from gui.widgets.containers import Card, Stack, columns
from gui.widgets.plot import Plot, Series, Shape


class SkillCharts(Stack):
    def __init__(self) -> None:
        self.outcomes, self.retries = Chart("Outcomes", lines=9), Chart("Retrying", lines=9)
        cards = (Card("", chart, fill=chart) for chart in (self.outcomes, self.retries))
        super().__init__(columns(*((card, 34) for card in cards)))

    def show_odds(self, name: str, bonus: int, dice: int) -> None:
        shown = sorted({*DIFFICULTIES, dice, dice + 1})
        across, here = [skill_odds(bonus, each) for each in shown], skill_odds(bonus, dice)

        def plot(shape: Shape, *series: Series) -> Plot:
            labels = tuple(map(str, shown))
            titles = ("Dice of difficulty", "Chance")
            return Plot(shape, labels, series, *titles, chances=True, mark=shown.index(dice))

        self.outcomes.show_plot(
            f"Against {dice_text(dice)}, {name[:40]} succeeds {percent(here.success)} of the "
            f"time, ties {percent(here.tie)} and fails {percent(here.failure)}.",
            plot(
                Shape.STACKED,
                Series("Success", tuple(odds.success for odds in across)),
                Series("Tie", tuple(odds.tie for odds in across)),
                Series("Failure", tuple(odds.failure for odds in across), Tone.BAD),
            ),
        )
        self.retries.show_plot(
            f"Retrying every tie raises success to {percent(here.success + here.gain)}, "
            f"at a {percent(here.risk)} risk of aggravating the task.",
            plot(
                Shape.BARS,
                Series("Success gained", tuple(odds.gain for odds in across)),
                Series("Task aggravated", tuple(odds.risk for odds in across), Tone.BAD),
            ),
        )
