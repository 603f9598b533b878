"""Dangerous Planet at the table: its set-up questions, short forms, corrections and checklists."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast

from advisor.cards.sheet import Sheet
from advisor.games.dangerous_planet.catalog import Catalog
from advisor.games.dangerous_planet.companion import awaiting, edits, owners_box, short_forms, stakes
from advisor.games.dangerous_planet.companion.form import Form
from advisor.games.dangerous_planet.companion.tapped import TappedCompanion
from advisor.games.dangerous_planet.game import DangerousPlanet
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.events import events
from advisor.games.dangerous_planet.report.heading import heading
from advisor.protocol.advice import Advice, Plan
from advisor.protocol.board import Event
from advisor.protocol.box import Box, Reading, Value
from advisor.protocol.companion import Card, Played, Question

if TYPE_CHECKING:
    from rich.console import RenderableType

_catalog_of = lru_cache(maxsize=8)(Catalog)  # a catalog keeps what it has worked out from its box


class Companion(TappedCompanion):
    """Implements ``advisor.protocol.companion.Companion``."""

    game = DangerousPlanet()
    reveal_verbs = short_forms.REVEAL_VERBS
    settings = edits.EXAMPLES
    short_forms = short_forms.HELP

    def catalog(self, box: Box) -> Catalog:
        return _catalog_of(cast(Sheet, box))

    def form(self, box: Box, joining: bool) -> Form:
        return Form(self.catalog(box), joining)

    def title(self, position: Position) -> str:
        return ", ".join(position.scenario.role_names)

    def player(self, position: Position) -> str | None:
        return None if position.in_set_up else position.scenario.role_names[position.snapshot.turn]

    def awaited(self, position: Position) -> Question | None:
        return awaiting.awaited(position)

    def play(self, position: Position, texts: Sequence[str], question: Question | None = None) -> Played:
        return short_forms.play(position, texts, question)

    def events(self, played: Played) -> Sequence[Event]:
        return events(cast(Position, played.start), played.moves)

    def readings(self, position: Position, texts: Sequence[str], question: Question | None = None) -> Sequence[Reading]:
        return list(short_forms.readings(position, texts, question))

    def edit(self, position: Position, text: str) -> dict[str, Any]:
        return edits.edited(position, text)

    def heading(self, position: Position) -> str:
        return heading(position)

    def advice(self, position: Position, advice: Advice) -> RenderableType:
        from advisor.games.dangerous_planet.text import turn

        return turn.advice(position, advice)

    def checklist(self, played: Played, advised: bool) -> RenderableType | None:
        from advisor.games.dangerous_planet.text import turn

        return turn.hand_work(cast(Position, played.start), played.moves, payments=not advised)

    def totals(self, position: Position) -> RenderableType:
        from advisor.games.dangerous_planet.text import turn

        return turn.totals(position)

    def stakes(self, position: Position, plan: Plan) -> Mapping[str, int]:
        return stakes.stakes(position, plan)

    def to_check(self, position: Position) -> Sequence[Value]:
        return owners_box.to_check(position)

    def cards_shown(self, positions: Sequence[Position]) -> Sequence[Card]:
        return owners_box.cards_shown(positions)
