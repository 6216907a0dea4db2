"""Creatures from the text of books, modules, wikis and notes."""
