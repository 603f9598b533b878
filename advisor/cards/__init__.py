"""The owner's catalog of any game: its file, and editing it. A game supplies a ``Box``."""
