"""Climbing and falling."""
