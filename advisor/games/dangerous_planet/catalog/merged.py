"""The owner's overlay on the reference: every value and card that a game is played with."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, TypeVar, cast

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up, unknown
from advisor.cards.keys import correction
from advisor.games.dangerous_planet.catalog.cards import FaceCard, RelicCard, RoleCard, ToolCard
from advisor.games.dangerous_planet.catalog.decks import DECKS, Entry, displace
from advisor.games.dangerous_planet.catalog.layers import (
    Layer,
    read_overlay,
    reference_layer,
    unknown_key,
    write_overlay,
)
from advisor.games.dangerous_planet.catalog.settings import DIFFICULTIES, ROLE_NAMES, SETTINGS, find_setting, slug
from advisor.games.dangerous_planet.codes import Deck, Device
from advisor.games.dangerous_planet.model.names import SYSTEM_NAMES
from advisor.games.dangerous_planet.model.rules import Cost, DeviceRules, Power, Role, Skills, Tool
from advisor.games.dangerous_planet.phrases.abilities import Ability, parse_ability
from advisor.games.dangerous_planet.phrases.faces import USUAL_OVERRIDE, Face, parse_face, starts_like_a_face
from advisor.protocol.box import Overlay, Value, count_confirmed

T = TypeVar("T")

HULL_MARKERS = 4


class _Setting(Generic[T]):
    """An attribute of the catalog that is one of its values."""

    def __init__(self, key: str) -> None:
        self.key = key

    def __get__(self, catalog: "Catalog", owner: type) -> T:
        return cast(T, catalog[self.key])


@dataclass(frozen=True, eq=False)
class Catalog:
    """Attributes that ``Rules`` also has mean the same as there. Lookups by name raise ``InputError``."""

    own: Layer
    options: str = ""  # what a command needs in order to edit this catalog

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

    def __getitem__(self, key: str) -> Any:
        return (self.own.values.get(key) or reference_layer().values[key])[1]

    def __reduce__(self) -> tuple[Callable[..., "Catalog"], tuple[dict[str, Any]]]:
        return build_catalog, (self.overlay(),)

    def overlay(self) -> dict[str, Any]:
        """What the owner entered, as the keys of a catalog file. ``load_catalog`` takes it back."""
        return write_overlay(self.own)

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
        return {key.removeprefix("layout."): self[key] for key in self.values if key.startswith("layout.")}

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
        cards = []
        for entry, copies in self._named("tools"):
            sides = cast(tuple[Power, ...], entry.content)
            by_hand = not all(side.effect for side in sides)
            cards.append(ToolCard(entry.name or "", Tool(copies, sides), by_hand, self._card("tools", entry, copies)))
        return tuple(cards)

    @cached_property
    def relics(self) -> tuple[RelicCard, ...]:
        cards = []
        for entry, copies in self._named("relics"):
            ability, value = cast(Ability, entry.content), self._card("relics", entry, copies)
            cards.append(RelicCard(entry.name or "", ability.trait, copies, ability.by_hand, value))
        return tuple(cards)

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
        if fold(name) not in map(fold, cards):
            with suppress(InputError):
                text = parse_ability(name, relic=True).text
                name = next((card.name for card in self.relics if card.value.text == text), name)
        return look_up("Relic", name, cards)

    def alert(self, text: str, koyashi_baru: bool = False) -> Face:
        """By its effect or its name. Unless the text says, it costs what the same card in the catalog does."""
        cards = self.alerts(koyashi_baru)
        return _face("Alert", text, cards, lambda face: _usual_override(face, cards))

    def alert_text(self, face: Face, koyashi_baru: bool = False) -> str:
        """The canonical text that ``alert`` reads as this face."""
        return face.text_unless(_usual_override(face, self.alerts(koyashi_baru)))

    def tile(self, text: str) -> Face:
        return _face("tile", text, self.tiles, None)

    @cached_property
    def values(self) -> Mapping[str, Value]:
        """Everything but the decks, by key."""
        merged = reference_layer().values | self.own.values
        values = {}
        for key in dict.fromkeys([*SETTINGS, *merged]):
            setting, parsed, source = merged[key]
            text = str(setting.kind.write(parsed))
            values[key] = Value(key, setting.label, text, source, correction(key, text, self.options), setting.topic)
        return MappingProxyType(values)

    def value(self, key: str) -> Value:
        setting = find_setting(key)
        if setting is None or setting.key not in self.values:
            raise unknown_key(key)
        return self.values[setting.key]

    @cached_property
    def listing(self) -> tuple[Value, ...]:
        """Every card and value."""
        cards = [self._card(key, *group) for key, deck in self.decks.items() for group in Counter(deck).items()]
        return (*cards, *self.values.values())

    def confirmed(self, *topics: str) -> tuple[int, int]:
        """How many cards and values of these topics, or of all, are not stand-ins; and how many there are."""
        return count_confirmed([value for value in self.listing if not topics or value.topic in topics])

    @cached_property
    def decks(self) -> Mapping[str, tuple[Entry, ...]]:
        """Each in full, the owner's cards first."""
        decks = {}
        for key, reference in reference_layer().decks.items():
            mine = self.own.decks.get(key, [])
            rest = displace(reference, mine)
            # A name means one text, so the other copies of a Tool follow the one that the owner entered.
            for index, entry in enumerate(rest):
                if own := next((own for own in mine if own.is_named(entry.name) and own.text != entry.text), None):
                    rest[index] = replace(own, source="stand-in")
            decks[key] = (*mine, *rest)
        return MappingProxyType(decks)

    @cached_property
    def _faces(self) -> dict[str, tuple[FaceCard, ...]]:
        def cards(key: str, deck: Deck) -> Iterator[FaceCard]:
            for entry, copies in Counter(self.decks[key]).items():
                yield FaceCard(entry.name, cast(Face, entry.content), deck, copies, self._card(key, entry, copies))

        return {key: tuple(cards(key, rules.deck)) for key, rules in DECKS.items() if rules.deck is not None}

    def _named(self, key: str) -> Iterator[tuple[Entry, int]]:
        """The best-known card of each name, with its copies."""
        firsts: dict[str, Entry] = {}
        for entry in (*self.decks[key], *reference_layer().decks[key]):
            firsts.setdefault(fold(entry.name or ""), entry)
        return ((first, sum(first.is_named(each.name) for each in self.decks[key])) for first in firsts.values())

    def _card(self, key: str, entry: Entry, copies: int) -> Value:
        label = f'{DECKS[key].noun} "{entry.name or entry.text}"'
        command = correction(key, entry.line, self.options)
        return Value(key, label, entry.text, entry.source, command, key, entry.name, copies)

    def _role(self, name: str) -> RoleCard:
        key = slug(name)
        ability: Ability = self[f"{key}.ability"]
        discounts = tuple(map(sum, zip(ability.trait.discounts, self[f"{key}.discounts"], strict=True)))
        role = Role(self[f"{key}.actions"], self[f"{key}.hand"], replace(ability.trait, discounts=discounts))
        value = self.values[f"{key}.ability"]
        return RoleCard(name, self[f"{key}.colour"], self[f"{key}.rank"], role, ability.by_hand, value)


def _usual_override(face: Face, cards: tuple[FaceCard, ...]) -> Skills | None:
    alike = [card for card in cards if (card.face.ops, card.face.anomalies) == (face.ops, face.anomalies)]
    if not alike or face.by_hand:
        return USUAL_OVERRIDE
    return min(alike, key=lambda card: card.value.source != "mine").face.override


def _face(kind: str, text: str, cards: tuple[FaceCard, ...], override: Callable[[Face], Skills | None] | None) -> Face:
    named = {card.face: card for card in cards if card.name and fold(card.name) == fold(text)}
    if len(named) == 1 and not starts_like_a_face(text):
        return next(iter(named))
    try:
        return parse_face(text, override)
    except InputError as error:
        if len(named) == 1:
            return next(iter(named))
        if named:
            texts = " or ".join(f'"{card.value.text}"' for card in named.values())
            raise InputError(f'several {kind}s are named "{text}"; enter its effect: {texts}') from None
        names = [card.name for card in cards if card.name]
        if names and not any(mark in text for mark in ",0123456789"):
            raise InputError([*error.faults, *InputError(unknown(f"{kind} name", text, names)).faults]) from None
        raise


def build_catalog(overlay: Overlay, options: str = "") -> Catalog:
    return Catalog(read_overlay(overlay), options)
