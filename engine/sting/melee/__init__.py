"""Rounds of melee."""
