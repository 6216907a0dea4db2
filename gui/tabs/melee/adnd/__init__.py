"""AD&D's half of the Fight page."""
