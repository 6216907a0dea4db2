"""The Sting rules."""
