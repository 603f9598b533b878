"""Dangerous Planet at the table: its set-up questions, short forms, corrections and checklists."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from rich.console import RenderableType

from advisor import protocol
from advisor.cards.box import Box, Value
from advisor.games.dangerous_planet.catalog.box import CatalogBox
from advisor.games.dangerous_planet.companion import awaiting, edits, owners_box, reports, short_forms, stakes
from advisor.games.dangerous_planet.companion.form import Form
from advisor.games.dangerous_planet.game import DangerousPlanet
from advisor.games.dangerous_planet.position import Position
from advisor.search.advice import Advice, Plan
from advisor.table.protocol import Card, Played, Question


class Companion:
    """Implements ``advisor.table.protocol.Companion``."""

    settings = edits.EXAMPLES
    short_forms = short_forms.HELP

    def read(self, document: Mapping[str, Any], box: Box) -> Position:
        return DangerousPlanet().read(document, cast(CatalogBox, box).catalog)

    def form(self, box: Box, joining: bool) -> Form:
        return Form(cast(CatalogBox, box).catalog, joining)

    def title(self, position: protocol.Position) -> str:
        return ", ".join(cast(Position, position).table.role_names)

    def player(self, position: protocol.Position) -> str | None:
        ours = cast(Position, position)
        return None if ours.in_set_up else ours.table.role_names[ours.snapshot.turn]

    def awaited(self, position: protocol.Position) -> Question | None:
        return awaiting.awaited(cast(Position, position))

    def play(self, position: protocol.Position, texts: Sequence[str], question: Question | None = None) -> Played:
        return short_forms.play(cast(Position, position), texts, question)

    def is_reveal(self, step: str) -> bool:
        return step.partition(" ")[0] in short_forms.REVEAL_VERBS

    def edit(self, position: protocol.Position, text: str) -> dict[str, Any]:
        return edits.edited(cast(Position, position), text)

    def heading(self, position: protocol.Position) -> str:
        return reports.heading(cast(Position, position))

    def advice(self, position: protocol.Position, advice: Advice) -> RenderableType:
        return reports.advice(cast(Position, position), advice)

    def checklist(self, played: Played, advised: bool) -> RenderableType | None:
        return reports.hand_work(cast(Position, played.start), played.moves, payments=not advised)

    def totals(self, position: protocol.Position) -> RenderableType:
        return reports.totals(cast(Position, position))

    def stakes(self, position: protocol.Position, plan: Plan) -> Mapping[str, int]:
        return stakes.stakes(cast(Position, position), plan)

    def to_check(self, position: protocol.Position) -> Sequence[Value]:
        return owners_box.to_check(cast(Position, position))

    def cards_shown(self, positions: Sequence[protocol.Position]) -> Sequence[Card]:
        return owners_box.cards_shown(cast(Sequence[Position], positions))
