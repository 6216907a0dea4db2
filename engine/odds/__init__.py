"""Exact odds and forecasts, from the rules' own functions."""
