"""The command bar: type a few letters, see what Enter will do, and do it."""
