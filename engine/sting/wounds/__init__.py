"""Wounds to the three statistics, and recovery."""
