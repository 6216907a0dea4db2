"""The climb's odds, drawn."""

from engine.adnd.climbing.odds import chance_now, party_odds, verdict
from engine.adnd.climbing.party import ClimbRow, assess_party, latest_cliff
from engine.state.campaign import Campaign
from engine.state.climbing import Cliff
from gui.session import Session
from gui.theme import Tone, tone_for_share
from gui.widgets.chart import Chart
from gui.widgets.containers import Card, stack
from gui.widgets.labels import Label
from gui.widgets.plot import Plot, Series, Shape
from gui.widgets.view import View

_MOST_BARS = 10


class OddsPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.answer, self.party = Label(look="answer", wrap=True), Chart("Who gets up")
        stack(self, Card("", self.answer, self.party, fill=self.party))

    def refresh(self, campaign: Campaign) -> None:
        cliff = latest_cliff(campaign)
        self._show_party(cliff, assess_party(campaign, cliff))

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
        self.answer.show_text(answer, tone_for_share(odds.everyone) if rows else Tone.MUTED)
        self.party.show_plot(plan, plot if rows else None)
