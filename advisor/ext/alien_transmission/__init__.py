"""The compiled rules of Alien Transmission."""
