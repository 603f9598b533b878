"""All that stays fixed at one table, compiled into the engine's ``Rules``, and the names of what the engine numbers."""

import itertools
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self, cast

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up, unknown
from advisor.cards.schema import MAX_NAME, CardText
from advisor.cards.values import Value
from advisor.games.dangerous_planet.catalog import Catalog, FaceCard, RelicCard, RoleCard, ToolCard
from advisor.games.dangerous_planet.catalog.layouts import layout_name
from advisor.games.dangerous_planet.codes import (
    MAX_AMOUNT,
    MAX_ANOMALY_KINDS,
    MAX_CARDS,
    MAX_POWERS,
    MAX_RELICS,
    MAX_TOOL_KINDS,
    Act,
    Deck,
    Skill,
)
from advisor.games.dangerous_planet.model.engine import Engine
from advisor.games.dangerous_planet.model.names import DEVICE_NAMES, OPTIONS, SKILL_NAMES, SYSTEM_NAMES, Noun
from advisor.games.dangerous_planet.model.rules import Anomaly, Card, Power, Relic, Rules, Tool, Trait
from advisor.games.dangerous_planet.model.snapshot import HeldTool, Move
from advisor.games.dangerous_planet.model.tunnels import Tunnels, far, near
from advisor.games.dangerous_planet.model.variants import COLOURS, Variant, most_hull, trim_deck
from advisor.games.dangerous_planet.phrases.abilities import BY_HAND, AnomalyFace
from advisor.games.dangerous_planet.phrases.faces import Face
from advisor.games.dangerous_planet.phrases.plain import brief_words
from advisor.games.dangerous_planet.phrases.reading import Kind, parse_card, read_card
from advisor.games.dangerous_planet.value import WEIGHTS
from advisor.network.files import Weights

Copy = tuple[int, int]  # an Alert or a tile, and how many of its kind the game had shown before it


@dataclass(frozen=True, eq=False)
class Scenario:
    """The table always wins: the ``with_`` methods give a table that also has a card which the catalog lacks.

    Such a card comes last and has no copies, so it is never dealt, and every other card keeps its number.
    """

    catalog: Catalog
    tunnels: Tunnels
    roles: tuple[RoleCard, ...]  # by seat
    variants: tuple[Variant, ...]
    target: int
    cards: tuple[FaceCard, ...]  # one for each face in each deck
    anomalies: tuple[AnomalyFace, ...]
    relics: tuple[RelicCard, ...]
    tools: tuple[ToolCard, ...]
    # The names that the players gave, where the catalog has another, several or none. No rule reads them.
    said: Mapping[Copy | AnomalyFace, str] = field(default_factory=dict, kw_only=True)

    @classmethod
    def lay_out(
        cls, catalog: Catalog, tunnels: Tunnels, roles: Iterable[RoleCard], variants: tuple[Variant, ...], target: int
    ) -> Self:
        kinds: dict[tuple[Deck, Face], FaceCard] = {}
        for card in catalog.faces(Variant.KOYASHI_BARU in variants):
            if card.copies:
                twin = kinds.get((card.deck, card.face))
                kinds[card.deck, card.face] = replace(twin, copies=twin.copies + card.copies) if twin else card
        anomalies = dict.fromkeys(anomaly for _, face in kinds for anomaly in face.anomalies)
        cards = tuple(kinds.values())
        box = cards, tuple(anomalies), catalog.relics, catalog.tools
        return cls(catalog, tunnels, tuple(roles), variants, target, *box)._checked()

    def with_card(self, deck: Deck, face: Face) -> tuple[Self, int]:
        """The table with this Alert or tile, and its number."""
        for index, card in enumerate(self.cards):
            if card.deck == deck and card.face == face:
                return self, index
        cards = (*self.cards, FaceCard(face.name or None, face, deck, 0, _seen_at_table(face.text)))
        anomalies = tuple(dict.fromkeys((*self.anomalies, *face.anomalies)))
        return replace(self, cards=cards, anomalies=anomalies)._checked(), len(self.cards)

    def with_tile(self, text: str) -> tuple[Self, int]:
        return self.with_card(Deck.TILES, self.catalog.tile(text, self.named_cards("tile")))

    def with_name(self, card: Copy | AnomalyFace, text: str) -> Self:
        """The card goes by the name that its text gives it, if any."""
        if isinstance(card, AnomalyFace):
            name, usual = self.name_in("anomaly", text), self.titles(card)
        else:
            own = self.cards[card[0]]
            name, usual = self.name_in(own.kind, text), self.titles(own.face, own.deck)
        said = {key: each for key, each in self.said.items() if key != card}
        said |= {card: name} if name and [name] != usual else {}
        return self if said == self.said else replace(self, said=said)

    def with_anomaly(self, anomaly: AnomalyFace) -> tuple[Self, int]:
        if anomaly in self.anomalies:
            return self, self.anomalies.index(anomaly)
        return replace(self, anomalies=(*self.anomalies, anomaly))._checked(), len(self.anomalies)

    def with_relic(self, text: str, in_play: Collection[int] = ()) -> tuple[Self, int]:
        """``text`` is a Relic's name, what it does, or both. One whose name is taken gets a number after it."""
        names = list(map(fold, self.relic_names))
        if fold(text) in names and fold(text) != BY_HAND:
            return self, names.index(fold(text))
        try:
            name, text, ability = parse_card(
                "relic", f"{text} = {BY_HAND}" if _is_unnamed(text) and fold(text) != BY_HAND else text
            )
        except InputError as error:
            if len(text.split()) > 3:
                raise
            name_fault = unknown("Relic", text, self.relic_names)
            raise InputError(f'{name_fault}. Nor is it what a Relic does, or "{BY_HAND}": {error}') from None
        for index, card in enumerate(self.relics):
            # Two Relics by hand are two cards, and which of the catalog's is meant only its name can say.
            same = (
                fold(name) == names[index]
                if name
                else not ability.by_hand or (card.name == text and index not in in_play)
            )
            if same and card.value.text == text:
                return self, index
        relic = RelicCard(_unused(name or text, names), ability.trait, ability.by_hand, _seen_at_table(text))
        return replace(self, relics=(*self.relics, relic))._checked(), len(self.relics)

    def with_tool(self, line: str) -> tuple[Self, int]:
        """``line`` has a Tool's name and its text."""
        name, text, sides = parse_card("tool", line)
        if not name:
            raise InputError(f'a Tool needs its name, as in "NAME = {text}"')
        for index, card in enumerate(self.tools):
            if fold(card.name) == fold(name) and card.value.text == text:
                return self, index
        tool = ToolCard(_unused(name, list(map(fold, self.tool_names))), Tool(0, sides), _seen_at_table(text))
        return replace(self, tools=(*self.tools, tool))._checked(), len(self.tools)

    @cached_property
    def rules(self) -> Rules:
        catalog = self.catalog
        return Rules(
            tile_parents=self.tunnels.tile_parents,
            nest_parents=self.tunnels.nest_parents,
            crew=tuple(card.role for card in self.roles),
            cards=tuple(
                Card(card.deck, card.copies, card.face.compile(card.deck, self.anomalies.index), card.face.override)
                for card in self.cards
            ),
            alert_counts=self.alert_counts,
            relics=tuple(Relic(card.trait, card.value.copies) for card in self.relics),
            anomalies=tuple(Anomaly(each.trait, each.research or catalog["research"]) for each in self.anomalies),
            tools=tuple(_priced(card.tool, catalog["tool-use.actions"]) for card in self.tools),
            devices=catalog.devices,
            repairs=catalog.repairs,
            skills=catalog["skills"],
            target=self.target,
            swarm_spaces=catalog["track.swarm"],
            relic_spaces=catalog["track.relics"],
            max_swarm=catalog["max-swarm"],
            max_hull=self.max_hull,
            move=catalog["move"],
            kills=catalog["kills"],
            heal=catalog["heal"],
            computers=catalog["computers.cost"],
            computers_draw=catalog["computers.draw"],
            bugs_enter_far=catalog["ruling.bugs-enter"] == "far",
            opening_anomalies_stay=catalog["ruling.opening-anomalies"] == "stay",
            alert_passes=self.alert_passes,
            carry_artifacts=Variant.GET_TO_THE_SHUTTLE in self.variants,
            delivery_actions=catalog["ruling.delivery-actions"],
            teleporter_actions=catalog["teleporter.actions"],
            comm_actions=catalog["comm.actions"],
            comm_cards=catalog["comm.cards"],
            pass_cards=catalog["pass.cards"],
            sensors_discard=catalog["ruling.sensors-offline"] == "discard",
        )

    @cached_property
    def weights(self) -> Weights:
        return WEIGHTS.load(tuned=self.catalog.has_entries)

    @cached_property
    def engine(self) -> Engine:
        return self._engine()

    def _engine(self, *doubt: Any) -> Engine:
        network = self.weights.network
        try:
            return Engine(self.rules, network, *doubt)
        except ValueError as error:
            raise InputError(f"these cards cannot be played with: {error}") from None

    @cached_property
    def alert_counts(self) -> tuple[int, ...]:
        """The yellow, orange and red cards of this game's full deck."""
        box = [sum(card.copies for card in self.cards if card.deck == colour) for colour in COLOURS]
        return trim_deck(box, self.variants)

    @property
    def koyashi_baru(self) -> bool:
        return Variant.KOYASHI_BARU in self.variants

    @property
    def alert_passes(self) -> int:
        return self.catalog["ruling.alert-passes"] if Variant.UNENDING_BUGS in self.variants else 1

    @property
    def max_hull(self) -> int:
        return most_hull(self.variants)

    @property
    def difficulty(self) -> str | None:
        """None for a target that has no name."""
        return next((name for name, target in self.catalog.targets.items() if target == self.target), None)

    @cached_property
    def layout(self) -> str | None:
        """None for a tree of the players' own."""
        return layout_name(self.catalog, self.tunnels)

    @cached_property
    def role_names(self) -> tuple[str, ...]:
        return tuple(card.name for card in self.roles)

    @cached_property
    def tool_names(self) -> tuple[str, ...]:
        return tuple(card.name for card in self.tools)

    @cached_property
    def relic_names(self) -> tuple[str, ...]:
        return tuple(card.name for card in self.relics)

    @cached_property
    def anomaly_names(self) -> tuple[str, ...]:
        """Two Anomalies that differ only in what their research costs are named with it."""
        names = [anomaly.title or anomaly.name for anomaly in self.anomalies]
        return tuple(
            name if names.count(name) == 1 else each.line for name, each in zip(names, self.anomalies, strict=True)
        )

    @cached_property
    def card_names(self) -> tuple[str, ...]:
        return tuple(map(self.card_name, range(len(self.cards))))

    def card_name(self, index: int) -> str:
        card = self.cards[index]
        if card.deck == Deck.TILES:
            return self.catalog.tile_text(card.face)
        return self.catalog.alert_text(card.face, self.koyashi_baru)

    def alert_face(self, text: str) -> Face:
        return self.catalog.alert(text, self.koyashi_baru, self.named_cards("alert"))

    def named_cards(self, kind: Kind) -> list[FaceCard]:
        """The catalog's Alerts or tiles that have a name, and then the table's."""
        said = (replace(self.cards[key[0]], name=name) for key, name in self.said.items() if isinstance(key, tuple))
        cards = (*self.catalog.faces(self.koyashi_baru), *(card for card in self.cards if not card.copies), *said)
        return [card for card in cards if card.name and card.kind == kind]

    def name_in(self, kind: Kind, text: str) -> str:
        """The name that a card's text is or starts with, as it was first spelled."""
        known = {
            fold(str(card.name)): card.name for card in self.named_cards("tile" if kind == "tile" else "alert")[::-1]
        }
        name = known.get(fold(text)) or read_card(kind, text).name
        return known.get(fold(name)) or name

    def titles(self, face: Face | AnomalyFace, deck: Deck | None = None) -> list[str]:
        """The catalog's names for it: those in that deck, if it has any."""
        if own := face.name if isinstance(face, Face) else face.title:
            return [own]
        named = (card for card in self.catalog.faces(self.koyashi_baru) if card.name)
        cards = [card for card in named if face in (card.face, *card.face.anomalies)]
        cards = [card for card in cards if isinstance(face, AnomalyFace) or (card.deck, deck).count(Deck.TILES) != 1]
        return list(dict.fromkeys(str(card.name) for card in [each for each in cards if each.deck == deck] or cards))

    def title(self, card: Copy | AnomalyFace) -> str:
        """Its name, which may be empty. Cards that are alike are "A or B" until the players say which."""
        if isinstance(card, tuple):
            return self.said.get(card) or " or ".join(self.titles(self.cards[card[0]].face, self.cards[card[0]].deck))
        said = (
            name
            for key, name in self.said.items()
            if isinstance(key, tuple) and card in self.cards[key[0]].face.anomalies
        )
        return self.said.get(card) or " or ".join(dict.fromkeys(said) or self.titles(card))

    def called(self, card: Copy | AnomalyFace) -> tuple[str, str]:
        """How a person is shown a card: its name and its plain words, or else those words and nothing."""
        name, words = self.title(card), brief_words(self.cards[card[0]].face if isinstance(card, tuple) else card)
        return (name, words) if name else (words, "")

    def line(self, card: Copy | AnomalyFace) -> str:
        """For a file: its phrases, after the name that the players gave it."""
        text = self.card_name(card[0]) if isinstance(card, tuple) else card.line
        return CardText(self.said.get(card, ""), text).line

    @cached_property
    def anomaly_spellings(self) -> dict[str, int]:
        """All that a step may call each Anomaly. Its phrases win."""
        spellings = {name: index for index, each in enumerate(self.anomalies) for name in self.titles(each)}
        spellings |= {self.called(each)[0]: index for index, each in enumerate(self.anomalies)}
        return spellings | {name: index for index, name in enumerate(self.anomaly_names)}

    def anomaly_face(self, text: str) -> AnomalyFace:
        """By its text, or by the name of its Alert."""
        named = {each for each in self.anomalies if fold(self.title(each)) == fold(text) != ""}
        cards = (card for card in (*self.catalog.alerts(), *self.named_cards("alert")) if card.name)
        named |= {each for card in cards if fold(str(card.name)) == fold(text) for each in card.face.anomalies}
        if len(named) == 1:
            return named.pop()
        name, _, anomaly = parse_card("anomaly", text)
        return cast(AnomalyFace, anomaly).named(
            next((each.title for each in self.anomalies if fold(each.title) == fold(name)), name)
        )

    def relic_line(self, index: int) -> str:
        """What ``with_relic`` reads as this Relic, with nothing but the catalog to go by."""
        card = self.relics[index]
        return (
            card.name
            if index < len(self.catalog.relics) or card.name == card.value.text or _is_unnamed(card.name)
            else f"{card.name} = {card.value.text}"
        )

    def tool_line(self, tool: HeldTool) -> str:
        own = "" if tool.kind < len(self.catalog.tools) else f" = {self.tools[tool.kind].value.text}"
        return self.tool_name(tool) + own

    def seat(self, name: str) -> int:
        if any(fold(name) == fold(role) for role in self.catalog.roles.keys() - set(self.role_names)):
            raise InputError(f"the {self.catalog.role(name).name} is not in this crew: {', '.join(self.role_names)}")
        return look_up("crew member", name, {role: seat for seat, role in enumerate(self.role_names)})

    def tool_name(self, tool: HeldTool) -> str:
        return self.tool_names[tool.kind] + " B" * tool.flipped

    def name(self, noun: Noun, number: int) -> str:
        return self.names[noun][number]

    @cached_property
    def names(self) -> Mapping[Noun, Mapping[Any, str]]:
        """What a step calls each thing, by its number in a move. A tile has those of its two locations."""
        tunnels = self.tunnels
        sides = (HeldTool(kind, flipped) for kind in range(len(self.tools)) for flipped in (False, True))
        return {
            Noun.SEAT: dict(enumerate(self.role_names)),
            Noun.LOCATION: {at: tunnels.name(at) for at in tunnels.locations},
            Noun.TILE: {end(tile): name for tile, name in enumerate(tunnels.tile_names) for end in (near, far)},
            Noun.SYSTEM: SYSTEM_NAMES,
            Noun.DEVICE: DEVICE_NAMES,
            Noun.SKILL: SKILL_NAMES,
            Noun.ANOMALY: dict(enumerate(self.anomaly_names)),
            Noun.TOOL_KIND: dict(enumerate(self.tool_names)),
            Noun.CARD: dict(enumerate((*SKILL_NAMES.values(), *map(self.tool_name, sides)))),
            Noun.OPTION: dict(enumerate(OPTIONS)),
            Noun.AMOUNT: {amount: str(amount) for amount in range(MAX_AMOUNT + 1)},
            Noun.PASSING: dict(enumerate(f"{way} {name}" for way in ("give", "take") for name in SKILL_NAMES.values())),
        }

    def power(self, move: Move) -> Power:
        """The power, or the side of a Tool, that a POWER or a USE names."""
        if move.act == Act.POWER:
            return self.rules.powers[move.what]
        kind, side = tool_of(move.what)
        sides = self.rules.tools[kind].sides
        return sides[min(side, len(sides) - 1)]

    def power_owner(self, power: int) -> tuple[Literal["ability", "relic"], int]:
        """The seat or the Relic that a power belongs to."""
        owners: list[tuple[Literal["ability", "relic"], int]] = []
        owners += [("ability", seat) for seat, card in enumerate(self.roles) for _ in card.role.trait.powers]
        owners += [("relic", index) for index, card in enumerate(self.relics) for _ in card.trait.powers]
        return owners[power]

    @cached_property
    def power_names(self) -> tuple[str, ...]:
        """For files: the owner's name, and the power's place on the card after the first."""
        return _numbered((name, len(trait.powers)) for name, trait in self._traits())

    @cached_property
    def trigger_names(self) -> tuple[str, ...]:
        return _numbered((name, len(trait.triggers)) for name, trait in self._traits())

    def _traits(self) -> list[tuple[str, Trait]]:
        return [
            *((card.name, card.role.trait) for card in self.roles),
            *((f"relic {card.name}", card.trait) for card in self.relics),
            *((f"anomaly {each.line}", each.trait) for each in self.anomalies),
        ]

    def _checked(self) -> Self:
        traits = [trait for _, trait in self._traits()]
        for kind, count, limit in (
            ("different Alerts and tiles", len(self.cards), MAX_CARDS),
            ("different Anomalies", len(self.anomalies), MAX_ANOMALY_KINDS),
            ("different Relics", len(self.relics), MAX_RELICS),
            ("different Tools", len(self.tools), MAX_TOOL_KINDS),
            ("powers", sum(len(trait.powers) for trait in traits), MAX_POWERS),
            ("triggered effects", sum(len(trait.triggers) for trait in traits), MAX_POWERS),
        ):
            if count > limit:
                raise InputError(f"the catalog and the table together have more than the limit of {limit} {kind}")
        return self


def tool_of(card: int) -> HeldTool:
    """A move numbers the cards of a hand: the Skills, and then both sides of each Tool."""
    kind, side = divmod(card - len(Skill), 2)
    return HeldTool(kind, bool(side))


def _priced(tool: Tool, actions: int) -> Tool:
    """A side takes these actions unless it states its own, or is not used among them."""
    sides = (
        side
        if side.cost.actions or side.cancels or side.instead_of
        else replace(side, cost=side.cost._replace(actions=actions))
        for side in tool.sides
    )
    return replace(tool, sides=tuple(sides))


def _seen_at_table(text: str) -> Value:
    """No command corrects it: it is what the player read off the card."""
    return Value(key="", label=text, text=text, source="mine", command="", topic="", copies=0)


def _is_unnamed(relic: str) -> bool:
    return bool(re.fullmatch(f"{BY_HAND}( [0-9]{{1,2}})?", fold(relic)))


def _unused(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name[: MAX_NAME - 3]} {number}".replace(";", ",") for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if fold(each) not in taken)


def _numbered(owners: Iterable[tuple[str, int]]) -> tuple[str, ...]:
    return tuple(f"{name} #{place + 1}" if place else name for name, count in owners for place in range(count))
