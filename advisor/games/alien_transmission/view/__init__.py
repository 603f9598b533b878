"""How Alien Transmission looks."""
