"""The Belongings page of a sheet."""
