"""What a check needs and its chance, as a figure or as a table's cell."""

from engine.adnd.checks import rules as checks
from engine.adnd.party_checks.rules import Target
from engine.core.breakdown import Breakdown
from engine.core.phrases import percent
from gui.models.cells import chance_cell
from gui.models.rows import Cell
from gui.theme import Tone, tone_for_share
from gui.widgets.working import Figure


def show_chance(
    figure: Figure, chance: float, working: Breakdown | None = None, detail: str | None = None
) -> None:
    figure.show_figure(percent(chance), working, detail, tone_for_share(chance))


def needs_cell(target: Target | None, modifier: int) -> Cell:
    if target is None:
        return Cell()
    if target.working is None:
        return Cell("–", Tone.MUTED, tip="No score yet. The roll asks for it.")
    working = target.working.modified(modifier)
    return Cell(f"{target.needs(modifier)} or less", bold=True, working=working)


def odds_cell(target: Target | None, modifier: int) -> Cell:
    if target is None or (needs := target.needs(modifier)) is None:
        return Cell()
    return chance_cell(checks.chance(target.die, needs))


def show_needs(figure: Figure, target: Target, modifier: int) -> None:
    if target.working is None or (needs := target.needs(modifier)) is None:
        figure.show_figure("–", detail="no score yet; the roll asks for it")
        return
    working, chance = target.working.modified(modifier), checks.chance(target.die, needs)
    detail = f"{percent(chance)} on {target.die}"
    if working.terms[1:]:
        detail += f", from {working.arithmetic}"
    figure.show_figure(f"Needs {needs} or less", working, detail, tone_for_share(chance))
