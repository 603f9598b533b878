"""The position file."""
