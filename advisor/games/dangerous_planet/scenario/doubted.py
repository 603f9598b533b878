"""A table whose unconfirmed cards are a doubt: its engine draws them from a spread, and not from the stand-ins."""

from collections import Counter
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from advisor.cards.values import has_stand_ins
from advisor.games.dangerous_planet.codes import MAX_CARDS, Deck
from advisor.games.dangerous_planet.model.engine import Engine
from advisor.games.dangerous_planet.model.snapshot import Snapshot
from advisor.games.dangerous_planet.scenario.compiled import Scenario
from advisor.games.dangerous_planet.scenario.spread import Spread, plausible_faces, unconfirmed_cards

RELICS = len(Deck)  # their bit among the doubted decks


@dataclass(frozen=True, eq=False)
class Doubted(Scenario):
    """Its ``cards`` and ``rules`` are the catalog's, with the plausible cards added as if a table had shown them."""

    shown: Counter[int]  # the cards that the odds take into account

    @classmethod
    def of(cls, scenario: Scenario, snapshot: Snapshot) -> Scenario:
        """The same object if it has nothing to doubt, or already knows all that this table has shown."""
        shown = cards_shown(snapshot)
        if isinstance(scenario, cls):
            if shown == scenario.shown:
                return scenario
            narrowed = replace(scenario, shown=shown)
            vars(narrowed).update(rules=scenario.rules, spread=scenario.spread)  # they are slow to work out
            return narrowed
        unconfirmed = unconfirmed_cards(scenario.catalog.faces(scenario.koyashi_baru))
        if not unconfirmed and _relics_confirmed(scenario) and not has_stand_ins(scenario.catalog.box.listing):
            return scenario
        for deck in unconfirmed:
            for face in plausible_faces(deck, scenario.koyashi_baru):
                if len(scenario.cards) + unconfirmed.total() < MAX_CARDS:  # each of those may prove a new kind
                    scenario = scenario.with_card(deck, face)[0]
        return cls(**_fields(scenario), shown=shown)

    @cached_property
    def spread(self) -> Spread:
        return Spread(self.catalog.faces(self.koyashi_baru), self.cards, self.koyashi_baru)

    @cached_property
    def engine(self) -> Engine:
        return self._leaning(0)

    @cached_property
    def extremes(self) -> tuple[Engine, Engine]:
        """For a box that is one standard error gentler, and for one that is as much harsher."""
        return self._leaning(-1), self._leaning(1)

    @cached_property
    def undoubted(self) -> Scenario:
        """With the same numbers for its cards."""
        return Scenario(**_fields(self))

    def _leaning(self, lean: float) -> Engine:
        doubted = sum(1 << deck for deck in self.spread.unconfirmed) | (not _relics_confirmed(self)) << RELICS
        return self._engine(doubted, self.spread.copies(self.shown, lean))


def cards_shown(snapshot: Snapshot) -> Counter[int]:
    """The Alerts of this pass through the deck, and the tiles."""
    on_table = (card for card in (*snapshot.face_up_alerts, snapshot.drawn) if card is not None)
    return Counter(snapshot.seen) + Counter(on_table)


def _relics_confirmed(scenario: Scenario) -> bool:
    return all(card.value.confirmed for card in scenario.relics if card.value.copies)


def _fields(scenario: Scenario) -> dict[str, Any]:
    return {field.name: getattr(scenario, field.name) for field in fields(Scenario)}
