"""Plays the engine and the model side by side."""
