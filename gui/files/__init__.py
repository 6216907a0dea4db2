"""Opening, saving, restoring, importing, exporting and printing."""
