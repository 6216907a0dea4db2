"""What both games share: the roster, health, purses and time."""
