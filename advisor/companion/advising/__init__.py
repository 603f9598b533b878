"""The advice of a game in progress, which is thought about in the background."""
