"""How Dangerous Planet looks."""
