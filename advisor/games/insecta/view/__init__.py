"""How Insecta looks."""
