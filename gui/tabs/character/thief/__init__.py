"""The thief skill table."""
