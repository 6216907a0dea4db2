"""The tracker: sides, targets, hiding and conditions, for a fight of either game."""
