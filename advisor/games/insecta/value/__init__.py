"""The learned value."""
