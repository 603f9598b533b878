"""The companion at the table: its prompt, its saved games and their review. ``protocol`` is all it knows of a game."""
