"""The rules, the saved state and its storage. No Qt and no clock."""
