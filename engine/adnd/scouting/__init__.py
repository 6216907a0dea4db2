"""Scouting."""
