"""Chases: everyone moves at once, a turn at a time."""

from msgspec import Struct

from engine.core.breakdown import Breakdown, Origin, Rule, Term
from engine.state.campaign import Campaign
from engine.state.checks import Runner
from engine.sting.chase.speed import sheet_speed


class Pursuit(Struct, frozen=True):
    """One pursuer after one quarry: their speeds, and the gap at the start."""

    pursuer: int
    quarry: int
    gap: int

    def gap_after(self, turns: int) -> int:
        return self.gap - turns * (self.pursuer - self.quarry)

    @property
    def caught_on(self) -> int | None:
        """The first turn that ends with a gap of 0 or less."""
        if self.gap_after(1) <= 0:
            return 1
        return -(-self.gap // (self.pursuer - self.quarry)) if self.pursuer > self.quarry else None


class Fate(Struct, frozen=True):
    """How it goes for one quarry, against the pursuer who is the greatest danger."""

    quarry: Runner
    pursuer: Runner
    pursuit: Pursuit
    refuge_on: int | None

    @property
    def is_safe(self) -> bool:
        """A catch is judged when the turn ends, so the refuge wins on the same turn."""
        caught_on = self.pursuit.caught_on
        return caught_on is None or (self.refuge_on is not None and self.refuge_on <= caught_on)

    @property
    def ends_on(self) -> int | None:
        return self.refuge_on if self.is_safe else self.pursuit.caught_on


def name(campaign: Campaign, runner: Runner) -> str:
    return campaign.character(runner.character).name if runner.character else runner.name


def speed(campaign: Campaign, runner: Runner) -> Breakdown | None:
    if runner.speed is not None:
        terms = (Term("Typed", runner.speed, Origin.GM),)
        return Breakdown("Speed in feet a turn", terms, Rule.MOVEMENT)
    if runner.character is None:
        return None
    return sheet_speed(campaign.character(runner.character), campaign.settings)


def turns_to_cover(feet: int, feet_a_turn: int) -> int | None:
    if feet <= 0:
        return 0
    return -(-feet // feet_a_turn) if feet_a_turn else None


def fates(campaign: Campaign) -> list[Fate]:
    """One for each quarry, if anyone pursues. Those whose speed is blank are left out."""
    chase = campaign.chase
    known = [(r, working.total) for r in chase.runners if (working := speed(campaign, r))]
    pursuers = [(runner, feet) for runner, feet in known if not runner.quarry]
    found = []
    for quarry, feet in known:
        if not (quarry.quarry and pursuers):
            continue
        refuge = chase.refuge
        refuge_on = None if refuge is None else turns_to_cover(refuge - quarry.head_start, feet)
        gap = chase.gap + quarry.head_start
        pursuits = ((p, Pursuit(own, feet, gap - p.head_start)) for p, own in pursuers)
        found.append(Fate(quarry, *min(pursuits, key=_danger), refuge_on))
    return found


def _danger(pair: tuple[Runner, Pursuit]) -> tuple[bool, int, int]:
    turn = pair[1].caught_on
    return turn is None, turn or 0, pair[1].gap_after(turn or 1)


def verdict(campaign: Campaign, fate: Fate) -> str:
    quarry, pursuer = name(campaign, fate.quarry), name(campaign, fate.pursuer)
    caught_on, refuge_on = fate.pursuit.caught_on, fate.refuge_on
    if not fate.is_safe:
        late = f" The refuge would take until turn {refuge_on}." if refuge_on else ""
        return f"{quarry} is caught on turn {caught_on} by {pursuer}.{late}"
    if refuge_on is None:
        return f"{quarry} is never caught."
    close = f" Without it: caught on turn {caught_on} by {pursuer}." if caught_on else ""
    return f"{quarry} reaches the refuge on turn {refuge_on}.{close}"


def working(campaign: Campaign, fate: Fate) -> Breakdown:
    pursuit = fate.pursuit
    terms = (
        Term(f"{name(campaign, fate.pursuer)}'s speed", pursuit.pursuer, _origin(fate.pursuer)),
        Term(f"{name(campaign, fate.quarry)}'s speed", -pursuit.quarry, _origin(fate.quarry)),
    )
    note = f"The gap starts at {pursuit.gap:,} feet."
    return Breakdown("Feet gained a turn", terms, Rule.MOVEMENT, note)


def _origin(runner: Runner) -> Origin:
    return Origin.SHEET if runner.speed is None else Origin.GM
