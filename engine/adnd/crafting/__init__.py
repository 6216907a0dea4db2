"""Making and repairing things."""
