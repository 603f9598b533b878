"""Grading a saved game."""
