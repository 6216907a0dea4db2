"""The climb's odds, drawn."""

from engine.adnd.climbing.odds import chance_now, party_odds, verdict
from engine.adnd.climbing.party import ClimbRow, assess_party, latest_cliff
from engine.adnd.climbing.rules import Assessment
from engine.state.campaign import Campaign
from engine.state.climbing import Cliff
from gui.session import Session
from gui.widgets.chart import Chart
from gui.widgets.choices import Choice
from gui.widgets.containers import Card, columns, labelled, stack
from gui.widgets.flow import Flow
from gui.widgets.plot import Plot, Series, Shape
from gui.widgets.view import View

_MOST_BARS = 10


def steps_plot(assessment: Assessment) -> Plot:
    """From the base to the chance, modifier by modifier."""
    base, *modifiers = assessment.working.terms
    steps = [("Base", base.value), *((term.label, term.value) for term in modifiers)]
    if held := assessment.chance - assessment.working.total:
        steps.append(("Held to 0-100", held))
    labels, values = zip(*steps, ("Chance", assessment.chance), strict=True)
    return Plot(Shape.STEPS, labels, (Series("Points", values),), "Step", "Chance, %")


def steps_answer(assessment: Assessment) -> str:
    working = assessment.working
    if assessment.barred:
        return f"Not allowed: {assessment.barred}. It would be {assessment.chance}%."
    worst = min(working.terms[1:], key=lambda term: term.value, default=None)
    cost = f" {worst.label} costs most, {worst.value}." if worst and worst.value < 0 else ""
    base = working.terms[0].value
    if base == assessment.chance:
        return f"{base}%, the same as the base.{cost}"
    return f"From {base}% to {assessment.chance}%.{cost}"


class OddsPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.party, self.steps = Chart("Who gets up"), Chart("From base to chance")
        self._who: Choice[str] = Choice("", width=16).when_edited(session.select)
        who = Flow(labelled("Climber", self._who))
        party = Card("", self.party, fill=self.party)
        stack(self, columns((party, 50), (Card("", who, self.steps, fill=self.steps), 62)))
        self.setFocusProxy(self._who)

    def refresh(self, campaign: Campaign) -> None:
        cliff = latest_cliff(campaign)
        rows = assess_party(campaign, cliff)
        self._show_party(cliff, rows)
        climbing = {row.id: row for row in rows if not row.carrier}
        self._who.set_options((row.id, row.character.name) for row in climbing.values())
        self._who.show_value(self.session.selected.id if self.session.selected else "")
        if row := climbing.get(self._who.value):
            self.steps.show_plot(steps_answer(row.assessment), steps_plot(row.assessment))
        else:
            self.steps.show_plot("Add a player character, or use the Calculator page.", None)

    def _show_party(self, cliff: Cliff, rows: list[ClimbRow]) -> None:
        odds = party_odds(rows)
        answer, plan = verdict(cliff, rows, odds)
        climbing = [row for row in rows if not row.carrier]
        title = "Climber"
        if len(climbing) > _MOST_BARS:
            climbing = sorted(climbing, key=lambda row: odds.each[row.id])[:_MOST_BARS]
            title = f"The {_MOST_BARS} least likely"
        labels = (*(row.character.name for row in climbing), "Everyone")
        together = (*(odds.each[row.id] for row in climbing), odds.everyone)
        series: tuple[Series, ...] = (Series("Gets up", together),)
        if odds.led:
            alone = Series("Unaided", (*map(chance_now, climbing), None))
            series = (Series("With a mountaineer leading", together), alone)
        plot = Plot(Shape.BARS, labels, series, title, "Chance to get up", chances=True)
        self.party.show_plot(f"{answer}. {plan}".strip(), plot if rows else None)
