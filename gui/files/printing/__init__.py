"""Sheets on paper and in PDF."""
