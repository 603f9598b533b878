"""A card's text, sentence by sentence. Each is read as a rule, set aside as flavour, or named with what is wrong."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from advisor.base.errors import InputError
from advisor.base.names import nearest
from advisor.cards.values import Part
from advisor.games.dangerous_planet.phrases.english.flavour import Flavour, flavour_of
from advisor.games.dangerous_planet.phrases.english.grammar import parse, vocabulary
from advisor.games.dangerous_planet.phrases.english.scene import vagueness
from advisor.games.dangerous_planet.phrases.english.tree import Deed, Fields
from advisor.games.dangerous_planet.phrases.english.words import Word, read_words

MAX_WORDS = 40  # in one sentence
MOST_TREES = 120  # that are tried for one sentence
MOST_DOUBT = 2  # by which a tree may be less likely than the likeliest
NOT_UNDERSTOOD = "this wording is not understood"

# Quotes and stars keep several sentences together.
_SENTENCE = re.compile(
    r"""(?:flavou?r(?: text)? ?:[^\n"]*)?\(?"[^"]+"\)?(?: ?-+ ?[A-Z][^.\n]*(?=\n|$))?|flavou?r(?: text)? ?:[^\n]*"""
    r"""|(?P<mark>[*_]+)[^*_]+(?P=mark)|[^.!?;|/\s](?:(?! ")[^.!?;|\n]|\?:)*[.!?]*\)?""",
    re.IGNORECASE,
)
_JOINT = re.compile(r",? +(?:and then|and|then|but) +|, +", re.IGNORECASE)


class Builder(Protocol):
    @property
    def ways(self) -> Sequence[str]: ...

    def take(self, deed: Deed, way: str) -> None: ...
    def text(self) -> str: ...
    def lack(self) -> str | None: ...


B = TypeVar("B", bound=Builder)


class WordingError(InputError):
    """The grammar has no tree for the sentence."""


class Sentences(Generic[B]):
    """A sentence is tried on a new card that has been through the earlier ones, so one that fails leaves no trace."""

    def __init__(self, text: str, new: Callable[[], B]) -> None:
        self.text, self._new = text, new
        self.parts: list[Part] = []
        self.set_aside: list[Part] = []
        self.baffled = True  # whether every problem is a wording that the grammar lacks
        self.reader = self._best  # gives what takes a sentence into the card, or raises ``InputError``
        self._taken: list[Callable[[B], None]] = []

    def card(self, *more: Callable[[B], None]) -> B:
        card = self._new()
        for take in (*self._taken, *more):
            take(card)
        return card

    def tried(self, take: Callable[[B], None]) -> Callable[[B], None]:
        self.card(take)
        return take

    def add(self, take: Callable[[B], None]) -> None:
        self._taken.append(self.tried(take))

    def read(self, start: int, end: int, otherwise: Callable[[str], Callable[[B], None]] | None = None) -> None:
        """``otherwise`` reads a sentence that is no English, or raises ``InputError``."""
        sentences = list(_SENTENCE.finditer(self.text, start, end))
        if otherwise:  # a card's cost comes first, since it says that the rest is a power
            sentences.sort(key=lambda it: not re.match(r"(?i)cost ?:", it[0]))
        for found in sentences:
            flavour, inner = flavour_of(found[0]), list(self._inner(found.start(), found.end()))
            whole = Part(inner[0][0], inner[-1][1]) if inner else None
            if whole is None:
                continue
            before = len(self._taken), len(self.parts), self.baffled
            for each in inner if flavour != Flavour.LABELLED else ():
                self._sentence(*each, otherwise)
            parts = self.parts[before[1] :]
            is_rule = bool(parts) and not any(part.problem for part in parts)
            if (is_rule and flavour != Flavour.QUOTED) or flavour == Flavour.RULE:
                continue
            del self._taken[before[0] :], self.parts[before[1] :]
            if is_rule or flavour == Flavour.DOUBTFUL:
                problem = next((part.problem for part in parts if part.problem), "it is in quotes, but reads as a rule")
                self.parts.append(whole._replace(problem=problem, story=True))
            else:
                self.set_aside.append(Part(*found.span()))
                self.baffled = before[2]

    def _inner(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        for found in re.compile(r"""[^\s"*_.!?;](?:[^"*.!?;]|\?:)*""").finditer(self.text, start, end):
            if read_words(found[0]):
                yield found.start(), found.start() + len(found[0].rstrip(", /_"))

    def _sentence(self, start: int, end: int, otherwise: Callable[[str], Callable[[B], None]] | None) -> None:
        try:
            self._taken.append(self.reader(self.text[start:end]))
        except InputError as error:
            with suppress(InputError):
                if otherwise and self.text[start].islower():
                    self.add(otherwise(self.text[start:end]))
                    self.parts.append(Part(start, end))
                    return
            self.baffled &= isinstance(error, WordingError)
            self.parts += self._blame(start, end, error)
        else:
            self.parts.append(Part(start, end))

    def _blame(self, start: int, end: int, error: InputError) -> list[Part]:
        """Spares the start of a sentence that is understood up to an "and", a "then" or a comma."""
        for joint in list(_JOINT.finditer(self.text, start, end))[2::-1] if isinstance(error, WordingError) else ():
            with suppress(InputError):
                self._best(self.text[start : joint.start()])
                return [Part(start, joint.start()), Part(joint.end(), end, str(error))]
        return [Part(start, end, str(error))]

    def _best(self, sentence: str) -> Callable[[B], None]:
        """The likeliest tree that makes sense after the earlier sentences. Two that differ are refused."""
        words, blank = read_words(sentence), self._new()
        if len(words) > MAX_WORDS:
            raise InputError(f"a sentence has at most {MAX_WORDS} words")
        if not (trees := parse("sentence", words)[:MOST_TREES]):
            raise WordingError(_unknown(words))
        trees = [tree for tree in trees if tree[0] <= trees[0][0] + MOST_DOUBT]
        failures: list[tuple[int, InputError]] = []
        best: dict[str, _Reading[B]] = {}
        for order, way in enumerate(blank.ways):
            for doubt, fields in trees:
                if any(
                    each.rank <= (False, order, doubt - 1) or each.rank[:2] < (False, order) for each in best.values()
                ):
                    break
                try:
                    card = self.card(take := partial(_take, fields=fields, words=words, way=way))
                    reading = _Reading((bool(card.lack()), order, doubt), take)
                    best[card.text()] = min(reading, best.get(card.text(), reading), key=lambda each: each.rank)
                except InputError as error:
                    failures.append((doubt, error))
        if not best:
            raise min(failures, key=lambda each: (each[0], *vagueness(each[1])))[1]
        first = min(each.rank for each in best.values())
        texts = [text for text, each in best.items() if each.rank == first]
        if len(texts) > 1:
            raise InputError(f'it could mean "{texts[0]}" or "{texts[1]}"; use shorter sentences')
        return best[texts[0]].take


class _Reading(NamedTuple, Generic[B]):
    rank: tuple[bool, int, int]  # whether the card lacks something, the way's place, and how unlikely the tree is
    take: Callable[[B], None]


def _take(card: Builder, fields: Fields, words: Sequence[Word], way: str) -> None:
    card.take(deed := Deed(fields, words), way)
    deed.check_read()


def _unknown(words: Sequence[Word]) -> str:
    unknown = list(dict.fromkeys(word.text for word in words if vocabulary().isdisjoint(word.forms)))
    if len(unknown) != 1:
        return "these words are not known: " + ", ".join(unknown[:5]) if unknown else NOT_UNDERSTOOD
    from rapidfuzz.distance import OSA

    near = [
        word
        for word in nearest(unknown[0], sorted(vocabulary()))
        if len(word) > 3 and OSA.distance(word, unknown[0]) < 2
    ]
    return f'the word "{unknown[0]}" is not known' + "".join(f'; the nearest is "{word.rstrip("!")}"' for word in near)
