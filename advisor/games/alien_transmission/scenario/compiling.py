"""From the cards to the tables of the engine, ``Box`` in ``model.pxd``."""

from collections.abc import Hashable
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any, Protocol

from advisor.cards.schema import CardText
from advisor.ext.alien_transmission.engine import Engine
from advisor.games.alien_transmission.codes import MAX_CARDS, MAX_EFFECTS, SEATS, THREATS, Do, Pick, Tag
from advisor.games.alien_transmission.phrases import Action, Effect, Threat
from advisor.games.alien_transmission.scenario.vocabulary import Statement, compile_vocabulary, padded

_NO_EFFECT = Effect(Do.KILL, 0, "each", Pick.ALL, 0, 0, 0)
_NO_THREAT = Threat("", Tag.LULL, (), 0, 0)


class Cards(Hashable, Protocol):
    """What the engine is compiled from. ``Rules`` documents each."""

    @property
    def colours(self) -> tuple[str, ...]: ...
    @property
    def orbits(self) -> tuple[int, ...]: ...
    @property
    def seats(self) -> tuple[int, ...]: ...
    @property
    def planets(self) -> tuple[int, ...]: ...
    @property
    def actions(self) -> tuple[Action, ...]: ...
    @property
    def threats(self) -> tuple[Threat, ...]: ...
    @property
    def threat_cards(self) -> tuple[CardText, ...]: ...
    @property
    def tags(self) -> tuple[frozenset[Tag], ...]: ...
    @property
    def remedies(self) -> tuple[frozenset[int], ...]: ...
    @property
    def beliefs(self) -> tuple[Statement, ...]: ...


@lru_cache(maxsize=8)
def compile_engine(rules: Cards) -> Engine:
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
            "vocabulary": compile_vocabulary(list(zip(rules.tags, rules.remedies, strict=True)), rules.beliefs),
        }
    )


def _view(rules: Cards, threat: Threat, seat: int) -> Threat:
    """What the threat does in one sector, taking the innermost and outermost planets to be standing."""
    ends = {Pick.INNERMOST: rules.planets[0], Pick.OUTERMOST: rules.planets[-1]}
    effects = tuple(
        replace(effect, whose="each")
        for effect in threat.effects
        if effect.whose in ("each", rules.colours[seat]) or (effect.whose == "board" and ends[effect.pick] // 2 == seat)
    )
    return replace(_NO_THREAT, effects=effects, draws=threat.draws, storm=threat.storm)


def _fields(rules: Cards, threat: Threat, tags: frozenset[Tag] = frozenset()) -> dict[str, Any]:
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
