"""Skill tests and their retries."""
