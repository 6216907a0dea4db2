"""The commands of the menu bar, a module a subject."""
