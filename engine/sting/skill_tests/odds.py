"""The odds of a skill test, and of its retries."""

from msgspec import Struct

from engine.core.dice import d6
from engine.core.phrases import percent
from engine.state.journal import Outcome
from engine.sting.contest import contest_odds
from engine.sting.skill_tests.rules import dice_text, player_dice


class SkillOdds(Struct, frozen=True):
    success: float
    tie: float
    failure: float

    @property
    def retries_succeed(self) -> float:
        """After a tie, for one who retries until it is settled."""
        return self.success / (self.success + self.failure)

    @property
    def gain(self) -> float:
        """What always retrying adds to an attempt's chance of success."""
        return self.tie * self.retries_succeed

    @property
    def risk(self) -> float:
        """The chance that an attempt aggravates the task, for one who always retries."""
        return self.tie * (1 - self.retries_succeed)

    def __str__(self) -> str:
        return f"{percent(self.success)} to succeed, {percent(self.tie)} to tie"


def skill_odds(bonus: int, difficulty: int) -> SkillOdds:
    odds = contest_odds(player_dice(bonus), d6(difficulty))
    return SkillOdds(odds[Outcome.SUCCESS], odds[Outcome.TIE], odds[Outcome.FAILURE])


def describe_retry(bonus: int, difficulty: int) -> str:
    odds = skill_odds(bonus, difficulty)
    risk = f"{percent(odds.failure)} to make it {dice_text(difficulty + 1)}"
    return f"{percent(odds.success)} to succeed, {risk}"
