"""A project's charts, worked out away from the keyboard."""

from functools import partial

from PySide6.QtCore import Signal

from engine.odds import crafting as odds
from engine.state.campaign import Campaign
from engine.state.crafting import Job, Project
from gui import background
from gui.session import Session
from gui.tabs.crafting import plots
from gui.widgets.chart import Chart
from gui.widgets.pages import Page, Pages

_PROGRESS, _TIME, _PACE, _RISK = _TITLES = ("Progress", "Time left", "Pace", "Risk")


class Charts(Pages):
    """`forecast_made` carries the usual time left, and a line on the longer case."""

    forecast_made = Signal(str, str)

    def __init__(self, session: Session) -> None:
        pages = [Page(title, partial(self._chart, title), scrolls=False) for title in _TITLES]
        super().__init__(session, "Charts", pages)
        self._charts: dict[str, Chart] = {}
        self._pictures: dict[str, plots.Picture] = {}
        self._job = background.Job(self)
        self._subject: object = None

    def _chart(self, title: str, session: Session) -> Chart:
        chart = self._charts[title] = Chart(f"{title} chart", lines=8)
        chart.show_plot(*self._pictures.get(title, ("", None)))
        return chart

    def show_project(self, campaign: Campaign, project: Project) -> None:
        outlook = odds.outlook(campaign, project)
        ahead = outlook is not None
        offered = (True, ahead, ahead, ahead and project.job is Job.REPAIR)
        if not offered[self.bar.currentIndex()]:
            self.bar.setCurrentIndex(0)
        for index, shown in enumerate(offered):
            if shown != self.bar.isTabVisible(index):
                self.bar.setTabVisible(index, shown)
        self.bar.setVisible(ahead)
        self._show({_PROGRESS: plots.progress(project, outlook)})
        if self._subject == (subject := (outlook, project.span)):
            return
        self._subject = subject
        if outlook is None:
            self._job.cancel()
            self.forecast_made.emit("–", "")
            return

        def forecast(_: background.Cancelled) -> tuple[tuple[str, str], dict[str, plots.Picture]]:
            return plots.usual_time(outlook, project.span), {
                _TIME: plots.time_left(outlook, project.span),
                _PACE: plots.day_or_week(outlook),
                _RISK: plots.risk(outlook, project.span),
            }

        def done(result: tuple[tuple[str, str], dict[str, plots.Picture]]) -> None:
            self.forecast_made.emit(*result[0])
            self._show(result[1])

        self._job.start(forecast, done)

    def _show(self, pictures: dict[str, plots.Picture]) -> None:
        self._pictures |= pictures
        for title in pictures.keys() & self._charts.keys():
            self._charts[title].show_plot(*pictures[title])
