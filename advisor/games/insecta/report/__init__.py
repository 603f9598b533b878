"""The table and what happened at it, as data and plain strings."""
