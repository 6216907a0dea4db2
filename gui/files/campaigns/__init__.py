"""Campaigns as files: opening, keeping and recovering them."""
