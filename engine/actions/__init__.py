"""Functions from a campaign to the next one, a file a subject."""
