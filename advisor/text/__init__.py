"""The building blocks of what is shown. ``sentences`` and ``odds`` give plain strings, and need no Rich."""
