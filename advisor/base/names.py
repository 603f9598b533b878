"""Matching the names that people type: letter case is ignored, and spaces, dashes and ``_`` are alike."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar
from unicodedata import normalize

from advisor.base.errors import AmbiguousStepError, InputError

T = TypeVar("T")

_TYPESET = {
    **dict.fromkeys((*range(0x2010, 0x2016), 0x2212), "-"),
    **dict.fromkeys((0x60, 0xB4, 0x2BC, 0x2018, 0x2019, 0x201B, 0x2032), "'"),
    **dict.fromkeys((0xAD, 0x200B, 0x2060, 0xFEFF), ""),  # these take no room
}


@lru_cache(maxsize=2048)
def fold(name: str) -> str:
    """The form in which names are compared."""
    return re.sub(r"[\s_-]+", " ", keyboard_form(name)).strip().casefold()


def keyboard_form(text: str) -> str:
    """With the dash, the apostrophe and the space of a keyboard in place of those of a typesetter or a phone."""
    return normalize("NFKC", text.translate(_TYPESET))


def nearest(name: str, choices: Iterable[str], limit: int = 1) -> list[str]:
    """The choices most like ``name``, best first."""
    from rapidfuzz import fuzz, process  # only needed after a mistake

    def likeness(typed: str, choice: str, **_: object) -> float:
        return fuzz.ratio(typed, choice) + fuzz.WRatio(typed, choice)

    found = process.extract(name[:200], list(choices), scorer=likeness, processor=fold, limit=limit)
    return [choice for choice, _, _ in found]


def unknown(kind: str, name: str, choices: Iterable[str]) -> str:
    """The message for a name that is none of ``choices``."""
    shown = name if len(name) <= 60 else name[:57] + "..."
    return f'unknown {kind} "{shown}"' + "".join(f'; the nearest is "{near}"' for near in nearest(name, choices))


def look_up(kind: str, name: str, choices: Mapping[str, T]) -> T:
    """The value that ``name`` stands for, or an error that names the nearest choice."""
    wanted = fold(name)
    for choice, value in choices.items():
        if fold(choice) == wanted:
            return value
    raise InputError(unknown(kind, name, choices))


def split_list(texts: Sequence[str] | str, separator: str) -> list[str]:
    """The items of one text or of several, without blanks."""
    joined = texts if isinstance(texts, str) else separator.join(texts)
    return [part.strip() for part in joined.split(separator) if part.strip()]


def split_first(text: str) -> tuple[str, str]:
    """The first word and the rest, either of which may be empty."""
    word, rest = (*text.split(maxsplit=1), "", "")[:2]
    return word, rest


def first_word(line: str) -> tuple[str, str]:
    """The first word in lower case, and the rest as it was typed."""
    word, rest = split_first(line)
    return word.casefold(), rest.strip()


def fitting(typed: str, names: Collection[str]) -> list[str]:
    """The names that are ``typed``; or else those that have it as their initials, their start or their last word.

    So ``sci`` is the Science Officer, and ``ce`` the Chief Engineer.
    """
    short = fold(typed)
    for fits in (
        lambda words: words == short.split(),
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
