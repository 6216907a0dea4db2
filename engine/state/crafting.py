"""Making and repair projects, and the campaign's price list."""

from engine.state.record import Copper, Name, Named, Record, Text


class Price(Record, frozen=True):
    name: Name
    price_cp: Copper
    notes: Text = ""


class Project(Named, frozen=True):
    pass
