"""Saved tasks, and what a character has learnt of skiing."""

from engine.state.record import Named, Record


class Task(Named, frozen=True):
    pass


class Skiing(Record, frozen=True):
    pass
