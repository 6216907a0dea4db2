"""Named cliffs."""

from engine.state.record import Named


class Cliff(Named, frozen=True):
    pass
