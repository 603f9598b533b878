"""A game in progress, with no keyboard and no screen: its entries, its saved file, its advice and its review."""
