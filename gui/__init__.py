"""The window. It shows the campaign and runs actions, and holds no rule."""
