"""Fuzzers for everything that reads a player's text. ``make fuzz`` runs them, as docs/developers/testing.md says."""
