"""What a wound does to the three statistics."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.core.errors import Invalid
from engine.party.game import Status
from engine.state.character import MIN_POINTS, Character, Pool
from engine.state.settings import Settings

Values = tuple[int, int, int]
LASTING_INJURY_AT = -3


# From here to `preference` the rules use operators alone, with no `if`, `and` or `max`, so that
# the odds can pass them whole NumPy arrays.


def wound_after_defence(damage: int, defence: int) -> int:
    wound = damage - defence * (defence > 0)
    return wound * (wound > 0)


def is_open(value: int) -> bool:
    return value >= 0


def leaves_lasting_injury(value_after: int) -> bool:
    return value_after <= LASTING_INJURY_AT


def is_alive(values: Values) -> bool:
    first, second, third = values
    return (first > 0) | (second > 0) | (third > 0)


def is_conscious(values: Values) -> bool:
    first, second, third = values
    return is_alive(values) & is_open(first) & is_open(second) & is_open(third)


def after_wound(values: Values, statistic: int, wound: int) -> Values:
    after = list(values)
    after[statistic] = values[statistic] - wound
    return after[0], after[1], after[2]


def preference(values: Values, statistic: int, wound: int) -> int:
    """A statistic's value, raised above any that would kill if it can safely take the wound."""
    value = values[statistic]
    survives = is_open(value) & is_alive(after_wound(values, statistic, wound))
    # A statistic that kills is no higher than the wound.
    return value + survives * (wound + 1)


def automatic_choice(values: Values, wound: int) -> int:
    """The highest open statistic, unless that kills and another does not."""
    return max(range(3), key=lambda statistic: preference(values, statistic, wound))


@lru_cache(maxsize=4096)
def status_of(values: Values) -> Status:
    if is_conscious(values):
        return Status.CONSCIOUS
    return Status.UNCONSCIOUS if is_alive(values) else Status.DEAD


def current_values(character: Character) -> Values | None:
    """None while any of the three is blank."""
    first, second, third = character.statistics
    if first is None or second is None or third is None:
        return None
    return first.current, second.current, third.current


def status(character: Character) -> Status:
    first, second, third = character.statistics
    # A blank statistic is not zero, so it counts as unhurt.
    return status_of(
        (
            first.current if first else 1,
            second.current if second else 1,
            third.current if third else 1,
        )
    )


def describe_points(character: Character) -> str:
    shown = (str(pool.current) if pool else "–" for pool in character.statistics)
    return "/".join(shown) if any(character.statistics) else ""


def with_statistics(character: Character, pools: Sequence[Pool | None]) -> Character:
    return replace(character, statistics=(pools[0], pools[1], pools[2]))


def with_statistic(character: Character, statistic: int, pool: Pool | None) -> Character:
    pools = list(character.statistics)
    pools[statistic] = pool
    return with_statistics(character, pools)


def wounded(character: Character, statistic: int, wound: int) -> Character:
    pool = character.statistics[statistic]
    if pool is None:
        raise Invalid(f"That statistic of {character.name}'s is blank.")
    value = max(MIN_POINTS, pool.current - wound)
    maximum = max(0, pool.maximum - leaves_lasting_injury(value))
    return with_statistic(character, statistic, Pool(value, maximum))


class Choice(Struct, frozen=True):
    """What one of the three choices for a wound would do."""

    name: str
    before: Pool
    after: Pool
    status: Status

    @property
    def is_open(self) -> bool:
        return is_open(self.before.current)

    @property
    def lasting_injury(self) -> bool:
        return self.after.maximum < self.before.maximum

    @property
    def effect(self) -> str:
        if self.status is Status.DEAD:
            return "dead"
        state = "still up" if self.status is Status.CONSCIOUS else "out"
        return f"{state}, maximum {self.after.maximum}" if self.lasting_injury else state


def choice(character: Character, statistic: int, wound: int, settings: Settings) -> Choice:
    hurt = wounded(character, statistic, wound)
    before, after = character.statistics[statistic], hurt.statistics[statistic]
    assert before is not None
    assert after is not None
    return Choice(settings.statistic_names[statistic], before, after, status(hurt))
