"""The forecast of a fight of either game. Import it away from the window: it loads NumPy."""
