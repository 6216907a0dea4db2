"""The AD&D half of the sheet."""
