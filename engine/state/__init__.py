"""Every saved record. Together they are the file format."""
