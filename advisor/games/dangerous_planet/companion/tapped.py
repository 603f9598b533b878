"""The part of the companion that describes the game as data, for the page."""

from collections.abc import Sequence
from typing import cast

from advisor.gamekit.companion import BaseCompanion
from advisor.games.dangerous_planet.companion.form import Form
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report import board, builders, events, set_up, steps
from advisor.protocol.advice import Plan
from advisor.protocol.board import Board, Builder, Event, Step
from advisor.protocol.box import Box
from advisor.protocol.companion import Answers, Played, Question


class TappedCompanion(BaseCompanion[Position]):
    """``advisor.protocol.board`` documents the methods."""

    def board(self, position: Position) -> Board:
        return board.board(position)

    def steps(self, position: Position) -> Sequence[Step]:
        return steps.steps(position)

    def events(self, played: Played) -> Sequence[Event]:
        return events.events(cast(Position, played.start), played.moves)

    def planned(self, position: Position, plan: Plan) -> Sequence[Step]:
        return steps.planned(position, plan.moves)

    def offers(self, position: Position, question: Question) -> Sequence[Step]:
        return steps.offers(position, question.key)

    def builders(self, position: Position, question: Question | None) -> Sequence[Builder]:
        return builders.card_builders(position, question.key) if question else ()

    def corrections(self, position: Position, setting: str) -> Sequence[Builder]:
        return builders.corrections(position, setting)

    def answering(self, box: Box, answers: Answers, question: Question) -> Sequence[Builder]:
        catalog = self.catalog(box)
        if "crew" not in answers:
            return [set_up.crew_builder(catalog, ())]
        position, _ = Form(catalog, joining=True).lay_out(answers)
        return set_up.answering(position, question.key)

    def reshapings(self, position: Position, question: Question) -> Sequence[Step]:
        return set_up.reshapings(position) if question.key == "map" else ()
