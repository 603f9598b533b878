"""What there is to tell of a position, as data and plain strings."""
