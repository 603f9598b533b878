"""Whole games between agents, and their statistics."""
