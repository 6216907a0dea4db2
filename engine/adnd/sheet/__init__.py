"""Classes, abilities and proficiencies."""
