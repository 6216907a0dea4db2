"""The forecast of an AD&D fight."""
