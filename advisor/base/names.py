"""Matching the names that people type: letter case is ignored, and spaces, dashes and ``_`` are alike."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar
from unicodedata import normalize

from advisor.base.errors import InputError
from advisor.base.harmless import harmless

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


def check_printable(what: str, text: str) -> None:
    """For a name or a text that will be stored, and shown to other people."""
    if harmless(text) != text:
        raise InputError(f'{what} "{text[:60]}" has a control character in it')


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
