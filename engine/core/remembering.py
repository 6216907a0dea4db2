"""Keeps what has been worked out from a sheet. Sheets are frozen, so it is never out of date."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast

F = TypeVar("F", bound=Callable[..., object])
# Enough for a very large fight, before and after a round.
_MOST_SHEETS = 2048


def remembered(function: F) -> F:
    """`lru_cache`, but the type checker still sees the function's parameters."""
    return cast("F", lru_cache(maxsize=_MOST_SHEETS)(function))
