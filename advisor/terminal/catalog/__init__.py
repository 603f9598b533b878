"""A catalog at the terminal."""
