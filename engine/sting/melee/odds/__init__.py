"""Exact duels, and forecasts of whole fights."""
