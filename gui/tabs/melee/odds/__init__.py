"""Odds and forecasts on the Melee tab."""
