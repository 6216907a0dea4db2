"""One module a rule of the case file. Each has `run(given)`, which returns the answers."""
