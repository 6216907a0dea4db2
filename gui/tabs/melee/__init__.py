"""The Melee tab."""
