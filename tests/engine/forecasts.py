"""Comparing a forecast with fights that were played through the real actions."""

from math import sqrt
from statistics import mean, stdev

from tests.engine.sting.fights import sides_standing


def _agrees(expected, samples):
    # A rare event may not come up at all, so its spread is taken from its expected chance.
    is_event = isinstance(samples[0], bool)
    spread = sqrt(expected * (1 - expected)) if is_event else stdev(samples)
    return abs(mean(samples) - expected) <= (4 * spread * sqrt(len(samples)) + 1) / len(samples)


def disagreements(found, fights, figures, happened):
    """`fights` are pairs of an end and a length. `happened` reads the `figures` of each fate."""
    ends, lengths = zip(*fights, strict=True)
    for side in found.wins:
        if not _agrees(found.chance(side), [sides_standing(end) == [side] for end in ends]):
            yield side
    if not _agrees(sum(n * count for n, count in enumerate(found.lengths)) / found.fights, lengths):
        yield "length"
    for fate, fates in zip(found.fates, zip(*map(happened, ends), strict=True), strict=True):
        pairs = zip(figures(fate), zip(*fates, strict=True), strict=True)
        if not all(_agrees(expected, samples) for expected, samples in pairs):
            yield fate
