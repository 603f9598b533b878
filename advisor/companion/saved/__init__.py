"""A saved game, on the disk and in memory."""
