"""The forecast of a fight of either game. Every module but `result` loads NumPy."""
