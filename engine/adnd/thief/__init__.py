"""Thief skills."""
