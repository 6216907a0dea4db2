"""An AD&D fight."""
