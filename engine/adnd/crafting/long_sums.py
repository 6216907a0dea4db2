"""The chance that many tries add up to less than a goal, at a cost that does not grow with them.

A crown made by the day takes millions of tries, too many to convolve. The sum's characteristic
function is a power, though, and inverting it takes a few hundred terms for any number of tries.
Nothing is sampled or fitted: the only losses are rounding, and tails of less than 1e-13.
"""

from math import ceil, log, pi, sqrt

import numpy as np

_SIDES = 20
_VARIANCE = (_SIDES**2 - 1) / 12
# No frequency beyond the main lobe keeps more than this of a d20's characteristic function.
_SIDE_LOBE = 0.23
# The logarithm of one over the chance that may be neglected.
_TAIL = 32


def chance_short(goal: int, tries: int, success: float, bonus: int) -> float:
    """Each try adds d20 + `bonus` if it succeeds, and otherwise nothing."""
    most = _SIDES + bonus
    if goal <= (tries * (1 + bonus) if success == 1 else 0):
        return 0.0
    if goal > tries * most or not success:
        return 1.0
    middle = (_SIDES + 1) / 2 + bonus
    variance = success * _VARIANCE + success * (1 - success) * middle**2
    edge = goal - 0.5
    lead = tries * success * middle - edge
    # Bernstein's bound on how far the sum strays from its mean.
    spread = sqrt(2 * _TAIL * tries * variance) + 2 / 3 * _TAIL * most
    if abs(lead) > spread:
        return float(lead < 0)
    reach = 2 * ceil(min(abs(lead) + spread, tries * most + 1) / 2)

    # The sign of (sum - edge) is a square wave within its reach, so it has only odd harmonics.
    count = min(reach, ceil(_highest_frequency(tries, success) * reach / pi) + 1)
    t = np.arange(1, count, 2) * (pi / reach)
    die = np.sin(_SIDES * t / 2) / (_SIDES * np.sin(t / 2)) * np.exp(1j * middle * t)
    one_try = 1 - success + success * die
    waves = np.abs(one_try) ** tries * np.sin(tries * np.angle(one_try) - edge * t)
    sign = 2 / reach * float(np.sum(waves / np.sin(t / 2)))
    return min(1.0, max(0.0, (1 - sign) / 2))


def _highest_frequency(tries: int, success: float) -> float:
    """Beyond this, the sum's characteristic function is too small to matter."""
    decay = (_TAIL + 8) / (tries * success)
    return pi if decay >= 1 - _SIDE_LOBE else sqrt(-2 * log(1 - decay) / _VARIANCE)
