"""The main window, its commands, and what stays in view around the tabs."""
