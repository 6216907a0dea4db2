"""The rules: numbers in, numbers out, a file a subject."""
