"""The Adventure tab."""
