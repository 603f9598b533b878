"""Names cut short: ``sci`` for the Science Officer, ``ce`` for the Chief Engineer, ``tel`` for the Teleporter."""

import re
from collections.abc import Collection

from advisor.base.errors import AmbiguousStepError, InputError
from advisor.base.names import fold, unknown


def fitting(typed: str, names: Collection[str]) -> list[str]:
    """The names that are ``typed``; or else those that have it as their initials, their start or their last word."""
    short = fold(typed)
    for fits in (
        lambda words: "".join(words) == short.replace(" ", ""),
        lambda words: len(words) > 1 and "".join(word[0] for word in words) == short,
        lambda words: " ".join(words).startswith(short),
        lambda words: len(short) > 2 and words[-1].startswith(short),
    ):
        if found := [name for name in names if short and fits(fold(name).split())]:
            return found
    return []


def one_name(kind: str, typed: str, names: Collection[str]) -> str:
    found = fitting(typed, names)
    if len(found) > 1:
        raise AmbiguousStepError(f'"{typed}" could be {" or ".join(found)}')
    if not found:
        raise InputError(unknown(kind, typed, names))
    return found[0]


def take_name(kind: str, words: list[str], names: Collection[str]) -> str:
    """Takes a name of one or more words off the front of the list."""
    if not words:
        raise InputError(f"the {kind} is missing: {', '.join(names)}")
    length = next((n for n in range(min(len(words), 4), 1, -1) if fitting(" ".join(words[:n]), names)), 1)
    name = one_name(kind, " ".join(words[:length]), names)
    del words[:length]
    return name


def read_names(kind: str, text: str, names: Collection[str]) -> list[str]:
    words, found = split_words(text), []
    while words:
        found.append(take_name(kind, words, names))
    return found


def split_words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)
