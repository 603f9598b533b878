"""The grammar's files, and every tree that they give for a sentence.

Under each ``<name>`` stand its productions, one a line. A word also reads its forms in -s, -ing and -ed, unless it ends
in ``!``. ``a|b`` is either word, ``( | )`` either sequence, ``[ ]`` is optional, ``*`` repeats, ``,`` needs a pause
and ``~`` forbids one.

    <amount>
      [up to {up_to}] <count=number> [more|extra {more}]

A line builds a node of ``tree``. ``{flag field=value}`` sets fields, ``<field=name>`` puts that part into a field, and
a plain ``<name>`` adds the part's fields to this node. ``@s``, ``@ing``, ``@ed`` and ``@base`` ask for that form of the
next word, and ``%s`` of the last. Each ``?`` that a tree passes makes it less likely to be what was meant.

The matcher goes from left to right, and remembers what each name has matched at each word. It is our own because a word
answers to several terminals, and fields that clash must end a parse at once, neither of which Lark's interface offers.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.phrases.english.tree import LISTS, Field, Fields
from advisor.games.dangerous_planet.phrases.english.words import CLASSES, LETTER, WORD, Word

MOST_PARSES = 60_000  # of parts of one sentence, which bounds the time that it takes to read


class Part(NamedTuple):
    kind: str  # words, name, tags, ending, choice, repeat or "?"
    value: Any = None
    field: str = ""


Pattern = tuple[Part, ...]
Parses = dict[tuple[int, Fields], int]  # by the next word and the fields so far: how many "?" it has passed


@cache
def productions() -> dict[str, list[Pattern]]:
    found: dict[str, list[Pattern]] = {}
    for path in sorted(Path(__file__).parent.glob("*.grammar")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("<"):
                under = found.setdefault(line.strip("<>"), [])
            elif line.startswith(" "):
                under.append(_pattern(line))
    return found


def _pattern(line: str) -> Pattern:
    groups: list[list[list[Part]]] = [[[]]]
    for text in re.findall(r"<[^>]+>|\{[^}]+\}|[][()*]|[^][()*\s<{]+", line):
        parts = groups[-1][-1]
        if text in "([":
            groups.append([[]])
        elif text == "|":
            groups[-1].append([])
        elif text in ")]":
            choices = (*map(tuple, groups.pop()), *[()] * (text == "]"))
            groups[-1][-1].append(Part("choice", choices))
        elif text == "*":
            parts.append(Part("repeat", parts.pop()))
        elif text[0] == "<":
            field, _, name = text[1:-1].rpartition("=")
            words = {f"<{name}>"} if f"<{name}>" in CLASSES else set(name.split("|")) if "|" in name else None
            parts.append(Part("words", words, field) if words else Part("name", name, field))
        elif text[0] == "{":
            tags = (tag.partition("=") for tag in text[1:-1].split())
            parts.append(Part("tags", [(name, int(to) if to.isdecimal() else to or True) for name, _, to in tags]))
        elif text[0] in "@%,~":
            parts.append(Part("ending", (text.lstrip("@%"), text[0] == "%")))
        else:
            parts.append(Part("?") if text == "?" else Part("words", set(text.split("|"))))
    return tuple(groups[0][0])


def parts_of(pattern: Pattern) -> Iterator[Part]:
    for part in pattern:
        yield part
        for inner in part.value if part.kind == "choice" else [(part.value,)] * (part.kind == "repeat"):
            yield from parts_of(inner)


@cache
def vocabulary() -> frozenset[str]:
    parts = (part for lines in productions().values() for line in lines for part in parts_of(line))
    return frozenset(word for part in parts if part.kind == "words" for word in part.value) - {WORD}


@cache
def _lines(name: str) -> list[tuple[set[str], Pattern]]:
    """Each with the words that it can start with, and "" if it can be empty."""
    return [(_starts(line), line) for line in productions()[name]]


def _starts(pattern: Pattern) -> set[str]:
    starts = {""}
    for part in pattern:
        if "" in starts and part.kind in ("words", "name", "choice", "repeat"):
            starts.remove("")
            if part.kind == "name":
                starts = starts.union(*(each for each, _ in _lines(part.value)))
            elif part.kind == "words":
                starts |= part.value
            else:
                starts = starts.union(*map(_starts, part.value if part.kind == "choice" else [(part.value,), ()]))
    return starts


class _Matcher:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = [*words, Word("", frozenset(), frozenset())]
        self._matched: dict[tuple[str, int], Parses] = {}
        self._work = 0

    def name(self, name: str, at: int) -> Parses:
        if (name, at) not in self._matched:
            found = self._matched[name, at] = {}
            for starts, line in _lines(name):
                if "" in starts or not starts.isdisjoint(self._words[at].forms):
                    _gather(found, self._sequence(line, {(at, ()): 0}, at))
        return self._matched[name, at]

    def _sequence(self, pattern: Pattern, parses: Parses, start: int) -> Parses:
        for part in pattern:
            if not (parses := self._part(part, parses, start)):
                break
        return parses

    def _part(self, part: Part, parses: Parses, start: int) -> Parses:
        kind, value, field = part
        found: Parses = {}
        if kind == "choice":
            for choice in value:
                _gather(found, self._sequence(choice, parses, start))
        elif kind == "repeat":
            while parses:
                _gather(found, parses)
                parses = self._part(value, parses, start)
        else:
            for (at, fields), doubt in parses.items():
                for (end, more), own in self._steps(part, at, start).items():
                    if (joined := _joined(fields, (Field(field, more, start, end),) if field else more)) is not None:
                        found[end, joined] = min(doubt + own, found.get((end, joined), 99))
            self._work += len(found)
            if self._work > MOST_PARSES:
                raise InputError("this can be taken in too many ways; use shorter sentences")
        return found

    def _steps(self, part: Part, at: int, start: int) -> dict[tuple[int, Any], int]:
        word = self._words[at]
        match part.kind:
            case "name":
                return self.name(part.value, at)
            case "words":
                return {} if word.forms.isdisjoint(part.value) else {(at + 1, _value(part, word)): 0}
            case "tags":
                return {(at, tuple(Field(name, value, start, at) for name, value in part.value)): 0}
            case "ending":
                ending, behind = part.value
                return {(at, ()): 0} if ending in self._words[at - behind].endings else {}
        return {(at, ()): 1}


def _value(part: Part, word: Word) -> Any:
    if part.field and LETTER in part.value:
        return ord(word.text) - ord("a")
    return () if not part.field else word.text if WORD in word.forms else abs(int(word.text))


def _joined(fields: Fields, more: Fields) -> Fields | None:
    """None if a field would have two values."""
    for new in more if fields else ():
        if new.name not in LISTS and new.value is not True and any(old.name == new.name for old in fields):
            return None
    return fields + more


def _gather(found: Parses, more: Parses) -> None:
    for parse, doubt in more.items():
        found[parse] = min(doubt, found.get(parse, doubt))


@lru_cache(maxsize=1024)
def parse(name: str, words: tuple[Word, ...]) -> list[tuple[int, Fields]]:
    """Each way to read all the words as that name, with how unlikely it is. The likeliest come first."""
    parses = _Matcher(words).name(name, 0)
    return sorted(((doubt, fields) for (end, fields), doubt in parses.items() if end == len(words)), key=lambda p: p[0])
