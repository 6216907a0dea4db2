"""Jumps and pole vaults."""
