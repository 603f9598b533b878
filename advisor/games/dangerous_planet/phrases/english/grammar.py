"""The grammar's files, and the drafts that they give for one sentence.

Under each ``<name>`` stand its productions, one a line: the words that it reads, ``=>``, and the draft that it writes.

    {tile tool} ? [<add>] <n> bug to|on (this tile | here) => bugs {n} @far

A word also reads its forms in -s and -ing, unless it ends in ``!``. ``a|b`` is either word, ``( | )`` either
sequence, and ``[ ]`` is optional. ``<name2>`` is a second ``<name>``. The kinds of card in braces, or all but those
after ``not``, are the only ones that the line serves. A reading counts only if no other uses fewer ``?`` lines.

In a draft, ``{name}`` is what that part wrote, ``{name=1}`` has a default, and ``{name:filter other}`` goes through one
of ``drafts.FILTERS``. A line with no ``=>`` passes on what its parts wrote.

Every word of a sentence must be read by some line, so no qualifier can be dropped unseen. Lark's Earley parser finds
all the readings. It is given only the lines whose words the sentence has, which makes it some fifty times faster.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from lark.common import LexerConf, ParserConf
from lark.exceptions import UnexpectedInput
from lark.grammar import NonTerminal, Rule, Symbol, Terminal
from lark.parsers.earley import Parser
from lark.parsers.earley_forest import TokenNode

from advisor.games.dangerous_planet.phrases.english.drafts import FILTERS
from advisor.games.dangerous_planet.phrases.english.words import CLASSES, LIGHT_PAUSE, Word

START, CONDITION = "<sentence>", "<condition heading>"
MOST_READINGS = 12  # of one stretch of words

# A pattern is a sequence. Each of its parts is a word, a <name>, or a list of patterns to choose from.
Pattern = tuple[Any, ...]
_LINE = re.compile(r"(?:\{(not )?([a-z ]+)\} )?(\? )?(.*?)(?: =>(.*))?")
_PART = re.compile(r"(?:<[^>]+>|[^][()\s<])+|[][()]")


class Production(NamedTuple):
    pattern: Pattern
    draft: str | None
    kinds: Sequence[str]
    excluded: bool  # whether it serves all but those kinds
    reluctance: int


@cache
def productions() -> dict[str, list[Production]]:
    found: dict[str, list[Production]] = {}
    for path in sorted(Path(__file__).parent.glob("*.grammar")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("<"):
                under = found.setdefault(line, [])
            elif line.startswith(" ") and (parts := _LINE.fullmatch(line.strip())):
                excluded, kinds, reluctant, pattern, draft = parts.groups()
                words, only = _pattern(pattern), (kinds or "").split()
                under.append(Production(words, draft, only, bool(excluded or not only), bool(reluctant)))
    return found


def _pattern(text: str) -> Pattern:
    groups: list[list[list[Any]]] = [[[]]]
    for part in _PART.findall(text):
        if part in ("(", "["):
            groups.append([[]])
        elif part == "|":
            groups[-1].append([])
        elif part in (")", "]"):
            choices = [*map(tuple, groups.pop()), *[()] * (part == "]")]
            groups[-1][-1].append(choices)
        else:
            groups[-1][-1].append([(each,) for each in part.split("|")] if "<" in part and "|" in part else part)
    return tuple(groups[0][0])


@cache
def vocabulary() -> frozenset[str]:
    def words(pattern: Pattern) -> Iterator[str]:
        for part in pattern:
            if isinstance(part, list):
                yield from (word for choice in part for word in words(choice))
            elif not part.startswith("<"):
                yield from part.split("|")

    return frozenset({word for lines in productions().values() for line in lines for word in words(line.pattern)})


@cache
def _symbol(part: str) -> Symbol:
    name = part.replace("2>", ">")
    return NonTerminal(name) if name.startswith("<") and name not in CLASSES else Terminal(name)


class _Sentence:
    """The part of the grammar that could read these words."""

    def __init__(self, kind: str, words: Sequence[Word]) -> None:
        self._kind, self._words = kind, words
        self._forms = frozenset().union(*(word.forms for word in words))
        self._possible: dict[str, bool] = {}
        self._rules: dict[Rule, list[tuple[Production, Pattern]]] = {}
        self._read: dict[int, dict[Any, int]] = {}

    def drafts(self, start: str = START) -> list[str]:
        if not self._can_read(start):
            return []
        grammar = ParserConf(list(self._rules), {}, [start])
        parser = Parser(LexerConf([], re), grammar, self._matches, tree_class=None)
        with suppress(UnexpectedInput):
            readings = self._readings(parser.parse(SimpleNamespace(lex=lambda _: self._words), start))  # type: ignore[no-untyped-call]
            return sorted(draft for draft, reluctance in readings.items() if reluctance == min(readings.values()))
        return []

    @staticmethod
    def _matches(terminal: Terminal, word: Word) -> bool:
        return not word.forms.isdisjoint(terminal.name.split("|"))

    def _can_read(self, name: str) -> bool:
        if name not in self._possible:
            self._possible[name] = False  # so a line that needs the name itself is tried only once another has fitted
            lines = [line for line in productions()[name] if (self._kind in line.kinds) != line.excluded]
            for line in lines:
                for sequence in filter(None, self._sequences(line.pattern)):
                    rule = Rule(NonTerminal(name), [_symbol(part) for part in sequence])
                    self._rules.setdefault(rule, []).append((line, sequence))
                    self._possible[name] = True
        return self._possible[name]

    def _sequences(self, pattern: Pattern) -> list[Pattern]:
        """The pattern with its choices made in every way that the words at hand allow."""
        sequences: list[Pattern] = [()]
        for part in pattern:
            if isinstance(part, list):
                endings = [ending for choice in part for ending in self._sequences(choice)]
            elif (symbol := _symbol(part)).is_term:
                endings = [(part,)] * (not self._forms.isdisjoint(symbol.name.split("|")))
            else:
                endings = [(part,)] * self._can_read(symbol.name)
            if not endings:
                return []
            sequences = [start + end for start, end in product(sequences, endings)]
        return sequences

    def _readings(self, node: Any) -> dict[Any, int]:
        """Each draft of a node of the forest, or each tuple of them if it is half a line, with its reluctance."""
        if node is None or isinstance(node, TokenNode):
            return {node.token.text if node else (): 0}
        if id(node) not in self._read:
            found = self._read[id(node)] = {}
            for family in node.children:
                lefts, rights = self._readings(family.left), self._readings(family.right)
                for (left, one), (right, other) in product(lefts.items(), rights.items()):
                    parts = (*left, right)
                    for draft, own in [(parts, 0)] if node.is_intermediate else self._written(family.rule, parts):
                        found[draft] = min(found.get(draft, one + other + own), one + other + own)
            self._read[id(node)] = dict(sorted(found.items(), key=lambda each: each[1])[:MOST_READINGS])
        return self._read[id(node)]

    def _written(self, rule: Rule, parts: Sequence[str]) -> Iterator[tuple[str, int]]:
        for line, sequence in self._rules[rule]:
            values = {name[1:-1]: part for name, part in zip(sequence, parts, strict=True) if name.startswith("<")}
            draft = "".join(values.values()) if line.draft is None else _filled(line.draft, values)
            yield " ".join(draft.split()), line.reluctance


def _filled(draft: str, values: dict[str, str]) -> str:
    def field(found: re.Match[str]) -> str:
        name, default, action, other = found.groups("")
        value = values.get(name, default)
        return FILTERS[action](value, values.get(other, other)) if action else value

    return re.sub(r"\{([^=:}]+)(?:=([^}]*)|:(\w+) ?([^}]*))?\}", field, draft)


@lru_cache(maxsize=512)
def translate(kind: str, words: tuple[Word, ...]) -> list[str]:
    """The drafts that a sentence may mean; none if it is not understood. Light pauses that do not fit are ignored."""
    bare = [word for word in words if word.text != LIGHT_PAUSE]
    return _Sentence(kind, words).drafts() or (_Sentence(kind, bare).drafts() if len(bare) < len(words) else [])


def conditions(kind: str, words: Sequence[Word]) -> list[str]:
    """The drafts of a heading that could be a condition or a target; none for any other."""
    return _Sentence(kind, words).drafts(CONDITION)
