"""Typed steps, both ways."""
