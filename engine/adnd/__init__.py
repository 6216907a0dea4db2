"""AD&D 2e with the Croi Duire house rules."""
