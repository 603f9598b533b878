"""Alien Transmission at the table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING, Any, cast
from zlib import crc32

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.gamekit.companion import StepCompanion
from advisor.games.alien_transmission.catalog.box import reference_box
from advisor.games.alien_transmission.codes import NO_PLAY, NOT_YET, OPEN_TABLE, SEATS, THREATS, WHOLE_TABLE, Phase
from advisor.games.alien_transmission.companion import edits, group, secrets
from advisor.games.alien_transmission.companion.form import Form, answering
from advisor.games.alien_transmission.game import AlienTransmission
from advisor.games.alien_transmission.position import DECIDING, Position
from advisor.games.alien_transmission.report import board, events, steps
from advisor.games.alien_transmission.steps import parsing
from advisor.games.alien_transmission.steps.notation import SILENCE
from advisor.protocol.advice import Advice, Plan
from advisor.protocol.board import Board, Builder, Event, Step
from advisor.protocol.box import Box, Value
from advisor.protocol.companion import Answers, Card, Played, Question

if TYPE_CHECKING:
    from rich.console import RenderableType


class Companion(StepCompanion[Position]):
    """Implements ``advisor.protocol.companion.Companion``, ``Secrets``, ``Seats``, ``Remembers`` and ``Tapped``."""

    game = AlienTransmission()
    reveal_verbs = parsing.REVEAL_VERBS
    settings = edits.EXAMPLES
    short_forms = (
        ("Names", 'The start of each word will do: "r q o" is "red quarantine outer", "rim p" is "Rim Plague".'),
        ("Actions", "Leave the colour out for the seat that is next. A planet's number is a place too."),
        ("Symbols", '"fish crown to red, star" puts two before Red, and one on the board.'),
        ("Threats", 'One that the catalog lacks goes by its text: "dissent: kill 2 each inner unless calmed".'),
    )

    def form(self, box: Box, joining: bool) -> Form:
        return Form(self.game, box, joining)

    def title(self, position: Position) -> str:
        return f"Alien Transmission, {board.heading(position).partition(',')[0]}"

    def player(self, position: Position) -> str:
        return "the table" if position.snapshot.seat >= SEATS else position.notation.colour(position.snapshot.seat)

    def awaited(self, position: Position) -> Question | None:
        if position.idle or position.phase in (*DECIDING, Phase.OVER):
            return None
        now, offers = position.snapshot, [step.partition(" ")[2] for step in position.moves()]
        if position.phase == Phase.THREAT:
            passing = '. On a shared computer, "pass" hands it on' * (now.seat < SEATS and position.awaited is None)
            prompt = "Next threat" if now.drawn else "Threat"
            return Question("threat", prompt, f"The card's name or text{passing}", None, offers)
        if position.phase == Phase.RECEIVE:
            first, second, *_ = position.notation.names
            hint = f'What the lookout sent, as in "{first}, {second} to COLOUR", or {SILENCE}'
            return Question(
                "receive", f"{position.notation.colour(now.lookout)} sent", hint, None, position.notation.names
            )
        prompt = f"{position.notation.colour(parsing.next_seat(position) or 0)} played"
        plays = [each.partition(" ")[2] for each in offers]
        return Question("reveal", prompt, f'The action and its place, as in "{plays[0]}"', None, plays)

    def in_full(self, position: Position, text: str) -> list[str]:
        """A bare answer to what the table is waiting for gets its verb."""
        if fold(text).partition(" ")[0] not in parsing.VERBS:
            if position.phase == Phase.THREAT:
                text = f"threat {text}"
            elif position.phase in (Phase.SEND, Phase.RECEIVE):
                text = f"transmit {text}"
        position, move = parsing.read_step(position, text, short=True)
        return [position.step(move)]

    def play(self, position: Position, texts: Sequence[str], question: Question | None = None) -> Played:
        played = super().play(position, texts, question)
        end = cast(Position, played.end)
        rounds = len(end.snapshot.history) - len(position.snapshot.history)
        turns = rounds - (rounds and end.phase == Phase.OVER)
        return played._replace(start=position.with_rules(end.rules), turns_ended=turns)

    def edit(self, position: Position, text: str) -> dict[str, Any]:
        return edits.corrected(position, text)

    def may_go_on(self, position: Position) -> bool:
        """A game ends only between rounds."""
        return True

    def heading(self, position: Position) -> str:
        return board.heading(position)

    def advice(self, position: Position, advice: Advice) -> RenderableType:
        from advisor.games.alien_transmission.text import explanation

        return explanation.brief(position, advice)

    def checklist(self, played: Played, advised: bool) -> RenderableType | None:
        from advisor.games.alien_transmission.text import drawing

        start, end = cast(Position, played.start), cast(Position, played.end)
        return drawing.resolved(start, end) if len(start.snapshot.history) < len(end.snapshot.history) else None

    def totals(self, position: Position) -> RenderableType:
        from advisor.games.alien_transmission.text import drawing

        return drawing.sectors(position)

    def stakes(self, position: Position, plan: Plan) -> Mapping[str, int]:
        after = position.board_after(plan.moves)
        when = "after the threat" if position.snapshot.drawn else "before the threat"
        counts = {
            "Planets": sum(map(bool, after.population)),
            "Population": sum(after.population),
            "Ships": sum(after.ships),
        }
        return {f"{label} {when}": number for label, number in counts.items()}

    def to_check(self, position: Position) -> Sequence[Value]:
        rules = position.rules
        guesses = {card.name for card in rules.action_cards if card.source == "stand-in"}
        return [value for value in reference_box().listing if value.key == "actions" and value.name in guesses]

    def cards_shown(self, positions: Sequence[Position]) -> Sequence[Card]:
        """Only those typed by their text, which also gives each a name: a stand-in says nothing of the real card."""
        last = positions[-1]
        cards = (last.rules.threat_cards[past.threat] for past in last.snapshot.history if past.threat >= THREATS)
        return [
            Card("threats", f"Card {crc32(card.text.encode()) % 10_000:04} = {card.text}")
            for card in cards
            if not card.name
        ]

    def remember(self, before: Position | None, after: Position, setting: str | None) -> Iterable[str]:
        return group.remember(before, after, setting)

    # The page

    def board(self, position: Position) -> Board:
        return board.board(position)

    def steps(self, position: Position) -> Sequence[Step]:
        return steps.legal_steps(position)

    def events(self, played: Played) -> Sequence[Event]:
        return events.events(cast(Position, played.start), played.moves)

    def planned(self, position: Position, plan: Plan) -> Sequence[Step]:
        before = accumulate(plan.moves, Position.after, initial=position)
        return [steps.step(here, move) for here, move in zip(before, plan.moves, strict=False)]

    def builders(self, position: Position, question: Question | None) -> Sequence[Builder]:
        return steps.builders(position)

    def corrections(self, position: Position, setting: str) -> Sequence[Builder]:
        return steps.corrections(position, setting)

    def answering(self, box: Box, answers: Answers, question: Question) -> Sequence[Builder]:
        return answering(question)

    # Each seat at a screen of its own

    def seats(self, position: Position) -> Sequence[str]:
        rules = position.rules
        return [rules.colours[seat] for seat in rules.seats] if position.snapshot.seat == WHOLE_TABLE else ()

    def awaited_seats(self, position: Position) -> Sequence[str]:
        return [position.rules.colours[seat] for seat in secrets.awaited(position)]

    def chosen_seats(self, position: Position) -> Sequence[str]:
        return secrets.face_down(position)

    def seen_by(self, position: Position, seat: str | None) -> Position:
        return secrets.seen_by(position, seat)

    def before_step(self, position: Position, step: str) -> Position:
        return secrets.before_step(position, step)

    def play_as(self, position: Position, seat: str | None, texts: Sequence[str]) -> Played:
        return self.play(position, secrets.own_steps(position, seat, texts, self.in_full))

    def events_for(self, played: Played, seat: str | None) -> Sequence[Event]:
        return self.events(played)

    def line_for(self, line: str, after: Position, now: Position, seat: str | None) -> str:
        return secrets.line_for(line, after, now, seat)

    # One computer that is passed from seat to seat

    def has_secrets(self, position: Position) -> bool:
        now = position.snapshot
        return bool(now.drawn) or any(play not in (NOT_YET, NO_PLAY) for play in now.plays)

    def handed_over(self, position: Position, seat: str) -> tuple[str, list[str]]:
        now = position.snapshot
        if now.seat >= SEATS:
            raise InputError("an open table has no secrets" if now.seat == OPEN_TABLE else "each seat has its own view")
        taker = replace(position.notation, short=True).seat(seat) if seat else position.rules.clockwise(now.seat, 1)
        if taker == now.seat:
            raise InputError("that is this seat")
        if position.phase == Phase.SEND:
            raise InputError("send the symbols first")
        if len(now.drawn) > (now.seat == now.lookout):
            raise InputError("the cards are on the table, so enter the rest of the round first")
        if taker == now.lookout and now.message != NOT_YET:
            raise InputError("the lookout has had this round's turn; pass to it when the round is entered")
        sent = [] if now.message == NOT_YET else [f"receive {position.notation.message_text(now.message)}"]
        return f"seat {position.rules.colours[taker]}", sent
