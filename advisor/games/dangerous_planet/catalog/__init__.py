"""What is printed on the components: the shipped reference, under whatever the owner has entered from their copy."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, cast

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up, unknown
from advisor.cards.box import Box, CatalogLoader
from advisor.cards.schema import CardText
from advisor.cards.values import Value
from advisor.games.dangerous_planet.catalog.box import SCHEMA
from advisor.games.dangerous_planet.catalog.decks import DECKS, parse_content
from advisor.games.dangerous_planet.catalog.settings import DIFFICULTIES, ROLE_NAMES, SETTINGS, parse_value, slug
from advisor.games.dangerous_planet.codes import Deck, Device
from advisor.games.dangerous_planet.model.names import SYSTEM_NAMES
from advisor.games.dangerous_planet.model.rules import Cost, DeviceRules, Role, Skills, Tool, Trait
from advisor.games.dangerous_planet.phrases.abilities import Ability
from advisor.games.dangerous_planet.phrases.compounds import NOTHING
from advisor.games.dangerous_planet.phrases.faces import USUAL_OVERRIDE, Face
from advisor.games.dangerous_planet.phrases.plain import brief_words
from advisor.games.dangerous_planet.phrases.reading import UNSTATED, Kind, parse_card


@dataclass(frozen=True)
class FaceCard:
    """An Alert or a tile. Two may have equal faces, under other names, sources or colours."""

    name: str | None
    face: Face
    deck: Deck
    copies: int
    value: Value  # says where it comes from

    @property
    def kind(self) -> Kind:
        return "tile" if self.deck == Deck.TILES else "alert"


@dataclass(frozen=True)
class ToolCard:
    name: str
    tool: Tool
    value: Value  # it has no copies if the owner's cards displaced it, though a table may still show it

    @property
    def by_hand(self) -> bool:
        return any(side.by_hand or not side.effect for side in self.tool.sides)


@dataclass(frozen=True)
class RelicCard:
    name: str
    trait: Trait
    by_hand: bool
    value: Value  # it has no copies once displaced

    @property
    def called(self) -> tuple[str, str]:
        """As ``Scenario.called``. One that was entered by its phrases alone has those for a name."""
        words = brief_words(Ability(self.value.text, self.trait))
        return (words, "") if self.name == self.value.text else (self.name, words)


@dataclass(frozen=True)
class RoleCard:
    name: str
    colour: str
    rank: int
    role: Role  # its trait includes the discounts
    by_hand: bool
    value: Value  # its ability


class Catalog:
    """``catalog[key]`` is the meaning of a value, for a key of ``SETTINGS``. Lookups by name raise ``InputError``."""

    def __init__(self, box: Box) -> None:
        self.box = box

    def __getitem__(self, key: str) -> Any:
        return parse_value(key, self.box.values[key][0])[1]

    @property
    def has_entries(self) -> bool:
        """Whether the owner has entered anything."""
        return bool(self.box.own.values or self.box.own.decks)

    @property
    def targets(self) -> Mapping[str, int]:
        return {difficulty: self[f"target.{difficulty}"] for difficulty in DIFFICULTIES}

    @property
    def layouts(self) -> Mapping[str, Mapping[str, Any]]:
        """Each in the shape of a position's ``[tunnels]``."""
        return {key.removeprefix("layout."): self[key] for key in self.box.values if key.startswith("layout.")}

    @cached_property
    def repairs(self) -> tuple[Cost, ...]:
        costs = (self[f"repair.{name}"] for name in SYSTEM_NAMES.values())
        return tuple(Cost(cost.actions or self["repair.actions"], cost.skills) for cost in costs)

    @cached_property
    def devices(self) -> tuple[DeviceRules, ...]:
        def number(key: str) -> int:
            return int(self[key]) if key in SETTINGS else 0

        keys = [slug(device.name) for device in Device]
        return tuple(
            DeviceRules(self[f"{key}.cost"], number(f"{key}.range"), number(f"{key}.strength")) for key in keys
        )

    @cached_property
    def roles(self) -> Mapping[str, RoleCard]:
        """By name, in turn order."""
        cards = sorted(map(self._role, ROLE_NAMES), key=lambda card: card.rank)
        return MappingProxyType({card.name: card for card in cards})

    @cached_property
    def tools(self) -> tuple[ToolCard, ...]:
        return tuple(ToolCard(name, Tool(value.copies, sides), value) for name, sides, value in self._named("tools"))

    @cached_property
    def relics(self) -> tuple[RelicCard, ...]:
        return tuple(
            RelicCard(name, ability.trait, ability.by_hand, value) for name, ability, value in self._named("relics")
        )

    @property
    def tiles(self) -> tuple[FaceCard, ...]:
        return self._faces["tiles"]

    def alerts(self, koyashi_baru: bool = False) -> tuple[FaceCard, ...]:
        return self._faces["koyashi-baru" if koyashi_baru else "yellow"] + self._faces["orange"] + self._faces["red"]

    def faces(self, koyashi_baru: bool) -> tuple[FaceCard, ...]:
        return self.alerts(koyashi_baru) + self.tiles

    def role(self, name: str) -> RoleCard:
        return look_up("Role", name, self.roles)

    def alert(self, text: str, koyashi_baru: bool = False, more: Sequence[FaceCard] = ()) -> Face:
        """By its text, or by its name here or among ``more``. Unless the text says, it costs what that card does."""
        cards = self.alerts(koyashi_baru)
        face = _face("alert", text, (*cards, *more))
        return replace(face, override=_usual_override(face, cards)) if face.override == UNSTATED else face

    def alert_text(self, face: Face, koyashi_baru: bool = False) -> str:
        """The canonical text that ``alert`` reads as this face."""
        cards = self.alerts(koyashi_baru)
        return _line(face, face.text_unless(_usual_override(face, cards)), cards)

    def tile_text(self, face: Face) -> str:
        """The canonical text that ``tile`` reads as this face."""
        return _line(face, face.text, self.tiles)

    def tile(self, text: str, more: Sequence[FaceCard] = ()) -> Face:
        return _face("tile", text, (*self.tiles, *more))

    @cached_property
    def values(self) -> Mapping[str, Value]:
        """Everything but the decks, by key."""
        return MappingProxyType({value.key: value for value in self.box.listing if value.key not in DECKS})

    def value(self, key: str) -> Value:
        return self.values[self.box.known_key(key)]

    @cached_property
    def decks(self) -> Mapping[str, tuple[CardText, ...]]:
        """Each in full, the owner's cards first."""
        return MappingProxyType({key: tuple(self.box.deck(key)) for key in DECKS})

    @cached_property
    def _faces(self) -> dict[str, tuple[FaceCard, ...]]:
        def cards(key: str, deck: Deck) -> Iterator[FaceCard]:
            for value in self.box.listing:
                if value.key == key:
                    face = cast(Face, parse_content(DECKS[key], value.text)[1]).named(value.name)
                    yield FaceCard(value.name, face, deck, value.copies, value)

        return {key: tuple(cards(key, rules.deck)) for key, rules in DECKS.items() if rules.deck is not None}

    def _named(self, key: str) -> Iterator[tuple[str, Any, Value]]:
        """The best-known card of each name: its name, its meaning, and its value with all of that name's copies."""
        firsts: dict[str, CardText] = {}
        for card in (*self.decks[key], *SCHEMA.shipped[1][key]):
            firsts.setdefault(fold(card.name), card)
        for card in firsts.values():
            copies = sum(card.is_named(each.name) for each in self.decks[key])
            yield card.name, parse_content(DECKS[key], card.text)[1], self.box.card_value(key, card, copies)

    def _role(self, name: str) -> RoleCard:
        key = slug(name)
        ability: Ability = self[f"{key}.ability"]
        discounts = tuple(map(sum, zip(ability.trait.discounts, self[f"{key}.discounts"], strict=True)))
        role = Role(self[f"{key}.actions"], self[f"{key}.hand"], replace(ability.trait, discounts=discounts))
        value = self.values[f"{key}.ability"]
        return RoleCard(name, self[f"{key}.colour"], self[f"{key}.rank"], role, ability.by_hand, value)


def _usual_override(face: Face, cards: tuple[FaceCard, ...]) -> Skills | None:
    alike = [card for card in cards if replace(card.face, override=face.override) == face]
    if not alike or (face.by_hand and not face.name):
        return USUAL_OVERRIDE
    return min(alike, key=lambda card: card.value.source != "mine").face.override


def _line(face: Face, text: str, cards: Sequence[FaceCard]) -> str:
    """A text that is also another card's name gets an ending that changes nothing, since the name would win."""
    line = CardText(face.name, text).line
    shadowed = any(card.name and card.face != face and fold(card.name) == fold(line) for card in cards)
    return f"{line}, {NOTHING}" if shadowed else line


def _face(kind: Kind, text: str, cards: Sequence[FaceCard]) -> Face:
    named = {card.face: card for card in cards if card.name and fold(card.name) == fold(text)}
    if len(named) == 1:
        return next(iter(named))
    noun, names = "Alert" if kind == "alert" else kind, [card.name for card in cards if card.name]
    try:
        name, _, face = parse_card(kind, text)
    except InputError as error:
        if named:
            texts = " or ".join(f'"{card.value.text}"' for card in named.values())
            raise InputError(f'several {noun}s are named "{text}"; enter its effect: {texts}') from None
        if names and len(text.split()) < 4 and not any(mark in text for mark in ",:=0123456789"):
            raise InputError([*error.faults, *InputError(unknown(f"{noun} name", text, names)).faults]) from None
        raise
    return cast(Face, face).named(next((each for each in names if fold(each) == fold(name)), name))


load_catalog = CatalogLoader(SCHEMA, Catalog)
