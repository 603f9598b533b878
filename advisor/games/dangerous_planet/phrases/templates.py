"""Matching a short phrase, as a player types it, to one of a table of templates.

A phrase is reduced to its keywords and its slots (an amount, a Nest, a System...). Plurals and order are ignored, so
``6 Bugs Nest a`` and ``bugs 6 nest A`` are the same. It must then fit a template exactly: no word is ever skipped.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from advisor.base.errors import Fault, InputError
from advisor.base.names import keyboard_form, unknown
from advisor.games.dangerous_planet.codes import Device, Skill, System
from advisor.games.dangerous_planet.model import names as words

T = TypeVar("T")
Slots = Mapping[str, int]  # by the slot's name in templates

MAX_TEXT = 400  # characters on one card

# How each slot is printed. SEAT and PLACE occur only on the agenda, whose owner names them.
SLOTS: dict[str, Callable[[int], str]] = {
    "N": str,
    "+N": "{:+}".format,
    "R": str,
    "X": words.NEST_LETTERS.__getitem__,
    "SKILL": lambda skill: words.SKILL_NAMES[Skill(skill)],
    "SYSTEM": lambda system: words.SYSTEM_NAMES[System(system)],
    "DEVICE": lambda device: words.DEVICE_NAMES[Device(device)],
}
_EXAMPLES: dict[str, Sequence[int]] = {"N": [1], "+N": [1], "R": [2], "X": range(len(words.NEST_LETTERS))}
_EXAMPLES |= {"SKILL": list(Skill), "SYSTEM": list(System), "DEVICE": list(Device)}

_NAMED = {
    spelling: (slot, int(member))
    for slot, spellings in (
        ("SKILL", words.SKILL_SPELLINGS),
        ("SYSTEM", words.SYSTEM_SPELLINGS),
        ("DEVICE", words.DEVICE_SPELLINGS),
    )
    for spelling, member in spellings.items()
} | {letter: ("X", nest) for nest, letter in enumerate(words.NEST_LETTERS.lower())}

_NUMBERS = {word: str(number) for number, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_SYNONYMS = {
    other: word
    for word, others in {
        "bugs": "bug",
        "artifacts": "artifact art",
        "actions": "action",
        "alert": "alerts",
        "current": "you yourself self me",
        "each": "every",
        "nest": "nests",
        "path": "paths",
        "tunnels": "tunnel",
        "offline": "off",
        "injure": "injured",
        "discard": "discards",
        "draw": "draws",
        "kill": "kills",
        "device": "devices",
        "tool": "tools",
        "player": "players",
        "tile": "tiles",
        "system": "systems",
        "everyone": "all players,each player,every player",
        "anyone": "any player",
        "alien as command": "alien language as command",
    }.items()
    for other in others.split("," if " " in word or " player" in others else " ")
}
_COMPOUNDS = [name for name in (*_NAMED, *_SYNONYMS, "alien as command", "two as one") if " " in name]
_TOKEN = re.compile(
    r"within ?[0-9]+|[+-]?[0-9]+|(?:{})\b|[^\W\d]+|\S".format("|".join(sorted(_COMPOUNDS, key=len, reverse=True)))
)


@lru_cache(maxsize=64)  # each layer of a card's grammar tidies the same text
def plain_text(text: str) -> str:
    """With a keyboard's dashes, quotes and apostrophes, and every character in its place."""
    text = re.sub("[\u201c\u201d\u201e]", '"', text).replace("\u2026", ".")
    return "".join(plain if len(plain := keyboard_form(each)) == 1 else each for each in text)


def tidy(text: str) -> str:
    """Lower case with single spaces, and with ``-`` only as a number's sign. Refuses what is too long for a card."""
    if len(text) > MAX_TEXT:
        raise InputError(f"the text is longer than {MAX_TEXT} characters")
    text = re.sub(r"[\u2212\u2013]", "-", text.casefold())
    return " ".join(re.sub(r"_|-(?!\s*[0-9])", " ", text).split()).removesuffix(".")


def parse_each(parse: Callable[[str], T], texts: Iterable[str]) -> list[T]:
    """Parses every text that is not blank, and raises all their faults together."""
    results = []
    faults: list[Fault] = []
    for text in filter(None, map(str.strip, texts)):
        try:
            results.append(parse(text))
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(faults)
    return results


def _reduce(tokens: Iterable[str]) -> tuple[tuple[str, ...], dict[str, int]]:
    """The sorted keywords and slot names, and the slots' values."""
    keywords, slots = [], {}
    for token in tokens:
        slot = _NAMED.get(token)
        if token[-1] in "0123456789":
            slot = ("R", int(token[6:])) if token[0] == "w" else ("+N" if token[0] in "+-" else "N", int(token))
        if slot:
            keywords.append(slot[0])
            slots[slot[0]] = slot[1]
        else:
            keywords.append(_SYNONYMS.get(token, token))
    return tuple(sorted(keywords)), slots


def _tokens(text: str) -> list[str]:
    text = re.sub(r"([+-]) (?=[0-9])", r"\1", tidy(text))
    text = re.sub(r"\b(nest|path)(?: tile )?([a-f])\b", r"\1 \2", text)
    return [_NUMBERS.get(token, token) for token in _TOKEN.findall(text)]


def fill(template: str, slots: Slots) -> str:
    """The template with its slots' values in it."""
    return " ".join(SLOTS[word](slots[word]) if word in SLOTS else word for word in template.split())


class Phrase(NamedTuple, Generic[T]):
    template: str  # the canonical spelling, with slots in capitals
    meaning: T
    aliases: tuple[str, ...] = ()  # other templates; one without N means an amount of 1


class Phrasebook(Generic[T]):
    def __init__(self, kind: str, phrases: Iterable[Phrase[T]]) -> None:
        self.kind = kind
        self.phrases = tuple(phrases)
        self._by_keywords = {
            self.keywords(template): phrase
            for phrase in self.phrases
            for template in (phrase.template, *phrase.aliases)
        }

    @staticmethod
    def keywords(template: str) -> tuple[str, ...]:
        """Templates with equal keywords cannot be told apart."""
        return _reduce(_TOKEN.findall(template.replace("within R", "R").replace("+N", "+1")))[0]

    def find(self, text: str, *keywords: str) -> tuple[Phrase[T], Slots] | None:
        """The phrase that the text and any further keywords make, with its slots."""
        found, slots = _reduce([*_tokens(text), *keywords])
        phrase = self._by_keywords.get(found)
        return (phrase, {"N": 1, **slots}) if phrase else None

    @property
    def templates(self) -> list[str]:
        """The canonical ones that may be on a card."""
        return [phrase.template for phrase in self.phrases if not {"SEAT", "PLACE"} & set(phrase.template.split())]

    def examples(self, given: Slots | None = None) -> list[str]:
        """Each of those with these slots, and else with every Nest, Skill, System and Device that it can name."""
        spellings = []
        for template in self.templates:
            slots = [word for word in template.split() if word in SLOTS]
            choices = ([given[slot]] if given and slot in given else _EXAMPLES[slot] for slot in slots)
            spellings += [fill(template, dict(zip(slots, choice, strict=True))) for choice in product(*choices)]
        return spellings

    def refusal(self, text: str) -> InputError:
        """Names the nearest phrase, with the amounts and names that were typed."""
        keywords, typed = _reduce(_tokens(text))
        amount = abs(typed.get("N", typed.get("+N", 1))) or 1
        spellings = self.examples({"N": amount, "+N": amount, **typed})
        alike = [spelling for spelling in spellings if spelling.split()[0] in keywords]
        return InputError(unknown(self.kind, text.strip(), alike or spellings))


def check_amount(text: str, amount: int, most: int, least: int = 1) -> None:
    """A sign is not counted: the size of the amount must be in range."""
    if not least <= abs(amount) <= most:
        raise InputError(f'"{text.strip()}": the amount must be from {least} to {most}')
