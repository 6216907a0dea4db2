"""Performing for money."""
