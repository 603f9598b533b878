"""The catalog read for play: every value and card that a game is played with."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, TypeVar, cast

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up, unknown
from advisor.cards.box import Box
from advisor.cards.schema import CardText
from advisor.cards.values import Value, count_confirmed
from advisor.games.dangerous_planet.catalog.box import SCHEMA
from advisor.games.dangerous_planet.catalog.cards import FaceCard, RelicCard, RoleCard, ToolCard
from advisor.games.dangerous_planet.catalog.decks import DECKS, parse_content
from advisor.games.dangerous_planet.catalog.settings import DIFFICULTIES, ROLE_NAMES, SETTINGS, parse_value, slug
from advisor.games.dangerous_planet.codes import Deck, Device
from advisor.games.dangerous_planet.model.names import SYSTEM_NAMES
from advisor.games.dangerous_planet.model.rules import Cost, DeviceRules, Role, Skills, Tool
from advisor.games.dangerous_planet.phrases.abilities import Ability
from advisor.games.dangerous_planet.phrases.compounds import NOTHING
from advisor.games.dangerous_planet.phrases.faces import USUAL_OVERRIDE, Face
from advisor.games.dangerous_planet.phrases.reading import UNSTATED, Kind, parse_card, read_card

T = TypeVar("T")

HULL_MARKERS = 4


class _Setting(Generic[T]):
    """An attribute of the catalog that is one of its values."""

    def __init__(self, key: str) -> None:
        self.key = key

    def __get__(self, catalog: "Catalog", owner: type) -> T:
        return cast(T, catalog[self.key])


class Catalog:
    """Attributes that ``Rules`` also has mean the same as there. Lookups by name raise ``InputError``."""

    move = _Setting[int]("move")
    kills = _Setting[int]("kills")
    heal = _Setting[Cost]("heal")
    research = _Setting[Cost]("research")
    computers = _Setting[Cost]("computers.cost")
    computers_draw = _Setting[int]("computers.draw")
    skills = _Setting[Skills]("skills")
    swarm_spaces = _Setting[frozenset[int]]("track.swarm")
    relic_spaces = _Setting[frozenset[int]]("track.relics")
    max_swarm = _Setting[int]("max-swarm")
    alert_passes = _Setting[int]("ruling.alert-passes")
    delivery_actions = _Setting[int]("ruling.delivery-actions")
    max_hull = HULL_MARKERS

    def __init__(self, box: Box) -> None:
        self.box, self.own = box, box.own

    def __getitem__(self, key: str) -> Any:
        return parse_value(key, self.box.values[key][0])[1]

    def overlay(self) -> dict[str, Any]:
        """What the owner entered, as the keys of a catalog file. ``load_catalog`` takes it back."""
        return self.box.overlay()

    @property
    def bugs_enter_far(self) -> bool:
        return bool(self["ruling.bugs-enter"] == "far")

    @property
    def opening_anomalies_stay(self) -> bool:
        return bool(self["ruling.opening-anomalies"] == "stay")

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
        return tuple(
            ToolCard(name, Tool(value.copies, sides), any(side.by_hand or not side.effect for side in sides), value)
            for name, sides, value in self._named("tools")
        )

    @cached_property
    def relics(self) -> tuple[RelicCard, ...]:
        return tuple(
            RelicCard(name, ability.trait, value.copies, ability.by_hand, value)
            for name, ability, value in self._named("relics")
        )

    @property
    def tiles(self) -> tuple[FaceCard, ...]:
        return self._faces["tiles"]

    def alerts(self, koyashi_baru: bool = False) -> tuple[FaceCard, ...]:
        return self._faces["koyashi-baru" if koyashi_baru else "yellow"] + self._faces["orange"] + self._faces["red"]

    def role(self, name: str) -> RoleCard:
        return look_up("Role", name, self.roles)

    def tool(self, name: str) -> ToolCard:
        return look_up("Tool", name, {card.name: card for card in self.tools})

    def relic(self, name: str) -> RelicCard:
        """By its name, or else by its text."""
        cards = {card.name: card for card in self.relics}
        if fold(name) not in map(fold, cards) and (text := read_card("relic", name)).understood:
            name = next((card.name for card in self.relics if card.value.text == text.text), name)
        return look_up("Relic", name, cards)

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
        return MappingProxyType({value.key: value for value in self.listing if value.key not in DECKS})

    def value(self, key: str) -> Value:
        return self.values[self.box.known_key(key)]

    @property
    def listing(self) -> Sequence[Value]:
        """Every card and value."""
        return self.box.listing

    def confirmed(self, *topics: str) -> tuple[int, int]:
        """How many cards and values of these topics, or of all, are not stand-ins; and how many there are."""
        return count_confirmed([value for value in self.listing if not topics or value.topic in topics])

    @cached_property
    def decks(self) -> Mapping[str, tuple[CardText, ...]]:
        """Each in full, the owner's cards first."""
        return MappingProxyType({key: tuple(self.box.deck(key)) for key in DECKS})

    @cached_property
    def _faces(self) -> dict[str, tuple[FaceCard, ...]]:
        def cards(key: str, deck: Deck) -> Iterator[FaceCard]:
            for value in self.listing:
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
