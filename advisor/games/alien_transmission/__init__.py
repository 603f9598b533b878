"""Alien Transmission."""
