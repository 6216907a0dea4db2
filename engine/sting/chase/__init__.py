"""Speed and chases."""
