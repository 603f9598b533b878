"""The decks: how a card is written on one line, and how the owner's cards displace stand-ins."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.games.dangerous_planet.codes import MAX_TILES, MAX_TOOLS, Deck, Do
from advisor.games.dangerous_planet.model.names import SKILL_LETTERS, SKILL_SPELLINGS
from advisor.games.dangerous_planet.model.rules import Effect, Power, Trait
from advisor.games.dangerous_planet.phrases.abilities import Ability, parse_ability, parse_sides, sides_text
from advisor.games.dangerous_planet.phrases.faces import USUAL_OVERRIDE, Face, parse_face, starts_like_a_face
from advisor.games.dangerous_planet.phrases.templates import tidy
from advisor.protocol.box import Source

MAX_NAME = 40

Content = Face | tuple[Power, ...] | Ability  # of an Alert or a tile, a Tool, a Relic


class DeckRules(NamedTuple):
    key: str
    noun: str
    size: int
    deck: Deck | None = None  # None for Tools and Relics, which steps call by name


DECKS = {
    rules.key: rules
    for rules in (
        DeckRules("yellow", "yellow Alert", 15, Deck.YELLOW),
        DeckRules("orange", "orange Alert", 17, Deck.ORANGE),
        DeckRules("red", "red Alert", 6, Deck.RED),
        DeckRules("koyashi-baru", "Koyashi Baru Alert", 15, Deck.YELLOW),
        DeckRules("tiles", "tile", MAX_TILES, Deck.TILES),
        DeckRules("tools", "Tool", MAX_TOOLS),
        DeckRules("relics", "Relic", 8),
    )
}
_SPELLINGS = {fold(name): rules for rules in DECKS.values() for name in (rules.key, rules.noun, f"{rules.noun}s")}


@dataclass(frozen=True)
class Entry:
    """One piece of cardboard."""

    name: str | None
    text: str  # canonical
    content: Content = field(compare=False)
    source: Source = "mine"

    @property
    def line(self) -> str:
        return f"{self.name} = {self.text}" if self.name else self.text

    def is_named(self, name: str | None) -> bool:
        return bool(name and self.name and fold(name) == fold(self.name))


def find_deck(key: str) -> DeckRules | None:
    return _SPELLINGS.get(fold(key))


def parse_content(rules: DeckRules, text: str) -> tuple[str, Content]:
    """A card's canonical text, and its meaning."""
    if rules.key == "tools":
        sides = parse_sides(text)
        return sides_text(sides), sides
    if rules.key == "relics":
        ability = parse_ability(text, relic=True)
        return ability.text, ability
    if rules.deck == Deck.TILES:
        face = parse_face(text)
        return face.text, face
    red = rules.deck == Deck.RED
    face = parse_face(text, lambda _: None if red else USUAL_OVERRIDE)
    # A red card always states its cost, so that its line means the same in a position.
    return face.text_unless(() if red else USUAL_OVERRIDE), face


def parse_line(rules: DeckRules, line: str, known: Sequence[Entry] = ()) -> list[Entry]:
    """Reads ``NAME = TEXT xCOPIES``. A known card needs only its name; a known Tool or Relic, its name or its text."""
    tidy(line)  # refuses what is too long
    counted = re.fullmatch(r"(.*?)[\s,]+[x\u00d7] ?([0-9]+)", line.strip(), re.IGNORECASE | re.DOTALL)
    line, copies = (counted[1], int(counted[2])) if counted else (line, 1)
    if not 1 <= copies <= rules.size:
        raise InputError(f"the number of copies must be from 1 to {rules.size}")
    name, equals, text = (" ".join(part.split()) for part in line.rpartition("="))
    named = {entry.text: entry for entry in known if not equals and entry.is_named(text)}
    if len(named) == 1:
        return [replace(entry, source="mine") for entry in named.values()] * copies
    text, content = parse_content(rules, text)
    if equals:
        _check_name(rules, name, content)
    elif rules.deck is None:
        name = next((entry.name or "" for entry in known if entry.text == text), "")
        if not name:
            raise InputError(f'a {rules.noun} needs its name, as in "NAME = {text}"')
    return [Entry(name or None, text, content)] * copies


def _check_name(rules: DeckRules, name: str, content: Content) -> None:
    """A name must work in a step, where it stands in place of the card's text."""
    if not (len(name) <= MAX_NAME and name.isprintable() and re.search(r"[^\W_]", name)) or re.search("[=;]", name):
        raise InputError(f'a name has 1 to {MAX_NAME} characters, without "=" or ";"')
    if rules.key == "tools" and (
        fold(name) in (*SKILL_SPELLINGS, *SKILL_LETTERS.lower()) or fold(name).endswith((" a", " b"))
    ):
        raise InputError(f'"{name}" would read as a Skill, or as a side of a Tool; choose another name')
    if isinstance(content, Face) and (reading := _as_effect(name)) not in (None, content.text):
        raise InputError(f'the name "{name}" would read as the effect "{reading}"; choose another, or none')


def _as_effect(name: str) -> str | None:
    with suppress(InputError):
        return parse_face(name, lambda _: None).text if starts_like_a_face(name) else None
    return None


def check_deck(rules: DeckRules, mine: Sequence[Entry]) -> None:
    if len(mine) > rules.size:
        remedy = f"take one out with `advisor cards reset {rules.key} CARD`"
        raise InputError(f"that makes {len(mine)} {rules.noun}s, and the box has {rules.size}; {remedy}")
    for index, entry in enumerate(mine if rules.deck is None else ()):
        if any(
            entry.is_named(each.name) and (rules.key == "relics" or each.text != entry.text) for each in mine[:index]
        ):
            raise InputError(f'two {rules.noun}s are named "{entry.name}"; give each its own name')


def displace(reference: Sequence[Entry], mine: Sequence[Entry]) -> list[Entry]:
    """The reference cards that stay in a deck: each of the owner's takes the place of the one most like it.

    The closest pairs are settled first, so the result does not depend on the order of entry.
    """
    traits = {entry: set(_traits(entry.content)) for entry in {*reference, *mine}} if mine else {}

    def closeness(own: Entry, other: Entry) -> tuple[bool, bool, bool, float]:
        shared = len(traits[own] & traits[other]) / len(traits[own] | traits[other])
        return own.is_named(other.name), own.text == other.text, other.source == "stand-in", shared

    pairs = [
        (closeness(own, other), place, index)
        for index, own in enumerate(sorted(mine, key=lambda entry: entry.line))
        for place, other in enumerate(reference)
    ]
    placed: dict[int, int] = {}
    for _, place, index in sorted(pairs, reverse=True):
        if place not in placed and index not in placed.values():
            placed[place] = index
    return [entry for place, entry in enumerate(reference) if place not in placed]


def _traits(content: Content) -> Iterator[tuple[object, ...]]:
    """Facts about a card. The more of them two cards share, the more alike they are."""
    yield ("card",)
    if isinstance(content, Face):
        yield from _effect_traits(content.ops)
        for anomaly in content.anomalies:
            yield from _lasting_traits(anomaly.trait)
    elif isinstance(content, Ability):
        yield from _lasting_traits(content.trait)
    else:
        for side in content:
            yield from _effect_traits(side.effect)


def _effect_traits(effect: Effect) -> Iterator[tuple[object, ...]]:
    for op in effect:
        yield from (("does", op.do, weight) for weight in range(4))
        yield from (("scope", op.do, op.scope), ("target", op.do, op.scope, op.arg))
        yield from (("at least", op.do, amount) for amount in range(min(abs(op.n), 6)))
    # Tiles that hold as many Artifacts should swap, or the box's total would drift.
    artifacts = sum(op.n for op in effect if op.do == Do.ARTIFACTS)
    yield from (("artifacts", artifacts, weight) for weight in range(3 * bool(artifacts)))


def _lasting_traits(trait: Trait) -> Iterator[tuple[object, ...]]:
    yield from (("changes", mod, weight) for mod in trait.mods for weight in range(4))
    for effect in (*(power.effect for power in trait.powers), *(trigger.effect for trigger in trait.triggers)):
        yield from _effect_traits(effect)
