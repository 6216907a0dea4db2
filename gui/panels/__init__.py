"""What stays in view around the tabs."""
