"""What has happened, and who may see it."""
