"""Rolling under a number."""
