"""Skiing."""
