"""Dice, odds, money, lengths and wording, which belong to no game."""
