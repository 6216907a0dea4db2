"""Buying, selling, giving and sharing, which need the lists of both games."""
