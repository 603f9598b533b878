"""A catalog made ready to play: its cards by number, and the engine that they compile to."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from advisor.base.errors import InputError
from advisor.base.names import fold, unknown
from advisor.cards.box import Box
from advisor.cards.schema import CardText
from advisor.cards.values import Value, has_stand_ins
from advisor.ext.alien_transmission.engine import Engine
from advisor.games.alien_transmission.catalog import load_catalog
from advisor.games.alien_transmission.codes import MAX_CARDS, MAX_EFFECTS, SEATS, THREATS, Do, Pick, Place, Tag
from advisor.games.alien_transmission.phrases import Action, Effect, Threat, parse_action, parse_sectors, parse_threat
from advisor.games.alien_transmission.scenario.vocabulary import (
    MOST_STATED,
    Statement,
    compile_vocabulary,
    padded,
    remedies,
)

_NO_EFFECT = Effect(Do.KILL, 0, "each", Pick.ALL, 0, 0, 0)
_NO_THREAT = Threat("", Tag.LULL, (), 0, 0)


@dataclass(frozen=True)
class Rules:
    colours: tuple[str, ...]  # by seat, clockwise
    orbits: tuple[int, ...]  # each planet's number
    action_cards: tuple[CardText, ...]
    threat_cards: tuple[CardText, ...]  # the box's, then any that the table has shown although the catalog lacks them
    displaced: tuple[CardText, ...]  # stand-ins that the owner's cards replaced, which an older file may name
    has_stand_ins: bool
    seats: tuple[int, ...] = tuple(range(SEATS))  # those that have a player, clockwise
    stated: tuple[Statement, ...] = ()  # what the player believes that the table's words mean
    learned: tuple[Statement, ...] = ()  # what the advisor inferred in the group's earlier games

    @classmethod
    def of(cls, box: Box) -> Self:
        actions, threats = tuple(box.deck("actions")), tuple(box.deck("threats"))
        if len(threats) < THREATS:  # an owner's card displaces every copy of a stand-in of its name
            spares = [card for card in threats if card.source == "stand-in"]
            threats = tuple(sorted([*threats, *spares[: THREATS - len(threats)]]))
        if len(threats) != THREATS:
            raise InputError(f"the catalog has {len(threats)} threats, and the box has {THREATS}")
        shipped = (card for deck in box.schema.shipped[1].values() for card in deck)
        displaced = tuple(card for card in shipped if card not in (*actions, *threats))
        sectors = parse_sectors(box.values["sectors"][0])
        return cls(tuple(sectors), sum(sectors.values(), ()), actions, threats, displaced, has_stand_ins(box.listing))

    @staticmethod
    def stand_in_actions(cards: Iterable[CardText]) -> list[Value]:
        """Those of these action cards that are our guesses, as the catalog lists them."""
        listed = {value.name: value for value in load_catalog.reference.listing if value.key == "actions"}
        return [listed[card.name] for card in dict.fromkeys(cards) if card.source == "stand-in"]

    @cached_property
    def planets(self) -> tuple[int, ...]:
        """Those of the players, from the sun outwards."""
        return tuple(sorted((2 * seat + at for seat in self.seats for at in range(2)), key=self.orbits.__getitem__))

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        return tuple(parse_action(card.text) for card in self.action_cards)

    @cached_property
    def threats(self) -> tuple[Threat, ...]:
        return tuple(parse_threat(card.text) for card in self.threat_cards)

    @cached_property
    def tags(self) -> tuple[frozenset[Tag], ...]:
        return tuple(map(self._tags, self.threats))

    @cached_property
    def remedies(self) -> tuple[frozenset[int], ...]:
        return tuple(remedies(threat, self.actions) for threat in self.threats)

    @cached_property
    def beliefs(self) -> tuple[Statement, ...]:
        """What the engine starts from. An inference gives way to any statement that goes against it."""
        inferred = (each for each in self.learned if not any(map(each.gives_way_to, self.stated)))
        return (*self.stated, *inferred)[:MOST_STATED]

    @cached_property
    def engine(self) -> Engine:
        return _compile(self)

    def clockwise(self, seat: int, steps: int) -> int:
        """The player so many places to the left of this one."""
        return self.seats[(self.seats.index(seat) + steps) % len(self.seats)]

    def neighbour(self, seat: int, place: Place) -> int:
        return self.clockwise(seat, 1 if place == Place.LEFT else -1)

    def threat_name(self, card: int) -> str:
        """What a file or a step calls it."""
        return self.threat_cards[card].name or self.threat_cards[card].text

    def with_threat(self, typed: str, used: int = 0) -> tuple[Self, int]:
        """The card of a name or a text: a copy that is not among the bits of ``used``, if any is left."""
        text = parse_threat(typed).text if ":" in typed and not self._named(typed) else None
        copies = self._named(typed) or [at for at, card in enumerate(self.threat_cards) if card.text == text]
        if copies:
            return self, min(copies, key=lambda card: used >> card & 1)
        old = next((card for card in self.displaced if fold(card.name) == fold(typed) and ":" in card.text), None)
        if not (text or old):
            names = (card.name for card in self.threat_cards if card.name)
            raise InputError(f'{unknown("threat", typed, names)}. Or give its text, as in "dissent: kill 2 each inner"')
        if len(self.threat_cards) == MAX_CARDS:
            raise InputError("there are too many threats that the catalog lacks")
        return replace(self, threat_cards=(*self.threat_cards, old or CardText("", text or ""))), len(self.threat_cards)

    def _named(self, name: str) -> list[int]:
        return [at for at, card in enumerate(self.threat_cards) if card.name and fold(card.name) == fold(name)]

    def _tags(self, threat: Threat) -> frozenset[Tag]:
        picks, owners = {each.pick for each in threat.effects}, {each.whose for each in threat.effects}
        tags = {threat.family}
        if picks:
            tags.add(Tag.INNER if picks == {Pick.INNERMOST} else Tag.OUTER if picks == {Pick.OUTERMOST} else Tag.BOTH)
        if len(owners) == 1 and (owner := owners.pop()) in (self.colours[seat] for seat in self.seats):
            tags.add(Tag(Tag.FIRST_SEAT + self.colours.index(owner)))
        return frozenset(tags)


@lru_cache(maxsize=8)
def _compile(rules: Rules) -> Engine:
    """``Box`` in ``model.pxd`` has these tables."""
    views: dict[Threat, int] = {}
    view_of = [
        [views.setdefault(_view(rules, threat, seat), len(views)) for seat in range(SEATS)] for threat in rules.threats
    ]
    threats = [_fields(rules, threat, tags) for threat, tags in zip(rules.threats, rules.tags, strict=True)]
    names = [card.name for card in rules.threat_cards[:THREATS]]
    blank = _fields(rules, _NO_THREAT)
    return Engine(
        {
            "actions": [action.fields for action in rules.actions],
            "threats": padded(threats, blank, MAX_CARDS),
            "threat_count": len(threats),
            "first_copy": [names.index(name) for name in names],
            "seated": sum(1 << seat for seat in rules.seats),
            "orbits": rules.orbits,
            "view_of": padded(view_of, [0] * SEATS, MAX_CARDS),
            "views": padded([_fields(rules, view) for view in views], blank, MAX_CARDS * SEATS),
            "view_count": len(views),
            "vocabulary": compile_vocabulary(
                list(zip(rules.tags, rules.remedies, strict=True)), rules.beliefs, rules.stated
            ),
        }
    )


def _view(rules: Rules, threat: Threat, seat: int) -> Threat:
    """What the threat does in one sector, taking the innermost and outermost planets to be standing."""
    ends = {Pick.INNERMOST: rules.planets[0], Pick.OUTERMOST: rules.planets[-1]}
    effects = tuple(
        replace(effect, whose="each")
        for effect in threat.effects
        if effect.whose in ("each", rules.colours[seat]) or (effect.whose == "board" and ends[effect.pick] // 2 == seat)
    )
    return replace(_NO_THREAT, effects=effects, draws=threat.draws, storm=threat.storm)


def _fields(rules: Rules, threat: Threat, tags: frozenset[Tag] = frozenset()) -> dict[str, Any]:
    effects = [
        asdict(effect)
        | {
            "sectors": 1 << rules.colours.index(effect.whose) if effect.whose in rules.colours else (1 << SEATS) - 1,
            "whole_board": effect.whose == "board",
        }
        for effect in padded(list(threat.effects), _NO_EFFECT, MAX_EFFECTS)
    ]
    counts = {"effect_count": len(threat.effects), "draws": threat.draws, "storm": threat.storm}
    return {"effects": effects, "tags": sum(1 << tag for tag in tags)} | counts
