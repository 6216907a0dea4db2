"""The Climbing tab."""
