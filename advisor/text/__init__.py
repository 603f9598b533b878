"""The building blocks of what is shown. ``sentences`` gives plain strings, and needs no Rich."""
