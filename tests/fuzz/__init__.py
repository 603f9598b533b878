"""Fuzzers for everything that reads a player's text. ``make fuzz`` runs them; docs/testing.md has the method."""
