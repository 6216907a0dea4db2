"""The odds of one period at the bench."""

from engine.adnd.checks import rules as checks
from engine.adnd.crafting import ledger, rules
from engine.core.dice import D20
from engine.core.distribution import Distribution, totals
from engine.core.phrases import percent
from engine.state.crafting import Outcome, Quality, Span


def outcomes(needs: int, *, risky: bool) -> Distribution[Outcome]:
    return totals(D20).map(lambda natural: rules.outcome(natural, needs, risky=risky))


def gains(score: int, quality: Quality, span: Span) -> Distribution[int]:
    """What a success gains, in copper."""
    return totals(D20).map(lambda second: rules.gain_cp(second, score, quality, span))


def check_text(needs: int, *, risky: bool) -> str:
    if not risky:
        return checks.needs_text(needs)
    odds = outcomes(needs, risky=True)
    breaks, botches = percent(odds[Outcome.BROKEN]), percent(odds[Outcome.BOTCHED])
    return f"{checks.needs_text(needs)}; {breaks} to break it, {botches} to botch it"


def gain_text(score: int, quality: Quality, span: Span, remaining_cp: int) -> str:
    odds = gains(score, quality, span)
    low, high = (ledger.in_coin(pick(odds.weights), span) for pick in (min, max))
    finishes = percent(odds.chance(lambda gain: gain >= remaining_cp))
    return f"gains {low} to {high}; {finishes} to finish"
