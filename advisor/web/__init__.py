"""The face for a browser."""
