"""The language of cards."""
