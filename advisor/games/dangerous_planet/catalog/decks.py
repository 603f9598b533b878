"""The decks: how a card is written on one line, and how the owner's cards displace stand-ins."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.cards.schema import CardText
from advisor.games.dangerous_planet.codes import MAX_TILES, MAX_TOOLS, Deck, Do
from advisor.games.dangerous_planet.model.rules import Effect, Power, Trait
from advisor.games.dangerous_planet.phrases.abilities import Ability
from advisor.games.dangerous_planet.phrases.faces import USUAL_OVERRIDE, Face
from advisor.games.dangerous_planet.phrases.reading import UNSTATED, Kind, parse_card

Content = Face | tuple[Power, ...] | Ability  # of an Alert or a tile, a Tool, a Relic


class DeckRules(NamedTuple):
    key: str
    noun: str
    size: int
    kind: Kind
    deck: Deck | None = None  # None for Tools and Relics, which steps call by name


DECKS = {
    rules.key: rules
    for rules in (
        DeckRules("yellow", "yellow Alert", 15, "alert", Deck.YELLOW),
        DeckRules("orange", "orange Alert", 17, "alert", Deck.ORANGE),
        DeckRules("red", "red Alert", 6, "alert", Deck.RED),
        DeckRules("koyashi-baru", "Koyashi Baru Alert", 15, "alert", Deck.YELLOW),
        DeckRules("tiles", "tile", MAX_TILES, "tile", Deck.TILES),
        DeckRules("tools", "Tool", MAX_TOOLS, "tool"),
        DeckRules("relics", "Relic", 8, "relic"),
    )
}
_SPELLINGS = {fold(name): rules for rules in DECKS.values() for name in (rules.key, rules.noun, f"{rules.noun}s")}


def find_deck(key: str) -> DeckRules | None:
    return _SPELLINGS.get(fold(key))


@lru_cache(maxsize=1024)
def parse_content(rules: DeckRules, text: str) -> tuple[str, Content]:
    """A card's canonical text, and its meaning."""
    _, text, content = parse_card(rules.kind, text)
    if rules.kind != "alert":
        return text, content
    red = rules.deck == Deck.RED
    face = replace(content, override=None if red else USUAL_OVERRIDE) if content.override == UNSTATED else content
    # A red card always states its cost, so that its line means the same in a position.
    return face.text_unless(UNSTATED if red else USUAL_OVERRIDE), face


def as_card(rules: DeckRules, name: str, text: str, known: Sequence[CardText]) -> CardText:
    """A Tool or a Relic needs its name, unless a known one has that text."""
    if not name and rules.deck is None:
        name = next((card.name for card in known if card.text == text), "")
        if not name:
            raise InputError(f'a {rules.noun} needs its name, as in "NAME = {text}"')
    return CardText(name, parse_content(rules, text)[0])


def fill(
    rules: DeckRules, reference: Sequence[CardText], mine: Sequence[CardText], spared: Collection[str]
) -> list[CardText]:
    """The whole deck, the owner's cards first. Each of them takes the place of the reference card most like it.

    The closest pairs are settled first, so the result does not depend on the order of entry.
    """
    traits = {card: set(_traits(parse_content(rules, card.text)[1])) for card in {*reference, *mine} if mine}

    def closeness(own: CardText, other: CardText) -> tuple[float, ...]:
        shared = len(traits[own] & traits[other]) / len(traits[own] | traits[other])
        return (
            own.is_named(other.name),
            other.name not in spared,
            own.text == other.text,
            other.source == "stand-in",
            shared,
        )

    pairs = [
        (closeness(own, other), place, index)
        for index, own in enumerate(sorted(mine, key=str))
        for place, other in enumerate(reference)
    ]
    placed: dict[int, int] = {}
    for _, place, index in sorted(pairs, reverse=True):
        if place not in placed and index not in placed.values():
            placed[place] = index
    # A name means one text, so the other copies of a Tool follow the one that the owner entered.
    rest = (card for place, card in enumerate(reference) if place not in placed)
    return [*mine, *(_following(card, mine) for card in rest)]


def _following(card: CardText, mine: Sequence[CardText]) -> CardText:
    corrected = (own for own in mine if own.is_named(card.name) and own.text != card.text)
    return next((own._replace(source="stand-in") for own in corrected), card)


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
