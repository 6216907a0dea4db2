"""What is typed into a thief's skill table, and custom kits."""

from engine.state.record import Named, Record


class ThiefTable(Record, frozen=True):
    pass


class Kit(Named, frozen=True):
    pass
