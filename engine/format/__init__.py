"""Saved records as JSON: writing, reading and upgrading."""
