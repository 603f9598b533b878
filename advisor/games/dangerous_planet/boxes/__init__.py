"""Boxes other than the stand-ins: the spread that advice plans against, and the invented ones that measure it."""
