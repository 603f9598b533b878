"""Counts and lists in English."""

from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    """Such as "1 Bug" or "3 Bugs"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listing(items: Iterable[str]) -> str:
    """Such as "A, B and C"."""
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def capital(text: str) -> str:
    """Unlike ``str.capitalize``, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    return f"{capital(clause)}."
