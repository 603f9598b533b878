"""Alien Transmission at the table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast
from zlib import crc32

from rich.console import RenderableType

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.gamekit.companion import StepCompanion
from advisor.games.alien_transmission.catalog.box import reference_box
from advisor.games.alien_transmission.codes import NO_PLAY, NOT_YET, OPEN_TABLE, SEATS, THREATS, Phase
from advisor.games.alien_transmission.companion import edits
from advisor.games.alien_transmission.companion.form import Form
from advisor.games.alien_transmission.game import AlienTransmission
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.steps import parsing
from advisor.games.alien_transmission.steps.notation import SILENCE
from advisor.games.alien_transmission.text import drawing, explanation
from advisor.protocol.advice import Advice, Plan
from advisor.protocol.box import Box, Value
from advisor.protocol.companion import Card, Played, Question
from advisor.text.layout import columns


class Companion(StepCompanion[Position]):
    """Implements ``advisor.table.protocol.Companion`` and ``Secrets``."""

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
        return f"Alien Transmission, {drawing.heading(position).partition(',')[0]}"

    def player(self, position: Position) -> str:
        return "the table" if position.snapshot.seat == OPEN_TABLE else position.notation.colour(position.snapshot.seat)

    def awaited(self, position: Position) -> Question | None:
        now, offers = position.snapshot, [step.partition(" ")[2] for step in position.moves()]
        if position.phase == Phase.THREAT:
            prompt = "Next threat" if now.drawn else "Threat"
            return Question(
                "threat", prompt, 'The card\'s name or text. On a shared computer, "pass" hands it on', None, offers
            )
        if position.phase == Phase.RECEIVE:
            first, second, *_ = position.notation.names
            hint = f'What the lookout sent, as in "{first}, {second} to COLOUR", or {SILENCE}'
            return Question(
                "receive", f"{position.notation.colour(now.lookout)} sent", hint, None, position.notation.names
            )
        if position.phase == Phase.SHOW:
            prompt, plays = (
                f"{position.notation.colour(parsing.next_seat(position) or 0)} played",
                [each.partition(" ")[2] for each in offers],
            )
            return Question("reveal", prompt, f'The action and its place, as in "{plays[0]}"', None, plays)
        return None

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

    def heading(self, position: Position) -> str:
        return drawing.heading(position)

    def advice(self, position: Position, advice: Advice) -> RenderableType:
        return explanation.brief(position, advice)

    def checklist(self, played: Played, advised: bool) -> RenderableType | None:
        start, end = cast(Position, played.start), cast(Position, played.end)
        if len(start.snapshot.history) == len(end.snapshot.history):
            return None
        changes = "; ".join(drawing.changes(end, start.snapshot.board, end.snapshot.board))
        return columns([("Resolved:", changes or "nothing changes")], None, None)

    def totals(self, position: Position) -> RenderableType:
        return drawing.sectors(position)

    def stakes(self, position: Position, plan: Plan) -> Mapping[str, int]:
        board = position.board_after(plan.moves)
        when = "after the threat" if position.snapshot.drawn else "before the threat"
        counts = {
            "Planets": sum(map(bool, board.population)),
            "Population": sum(board.population),
            "Ships": sum(board.ships),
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

    def has_secrets(self, position: Position) -> bool:
        now = position.snapshot
        return bool(now.drawn) or any(play not in (NOT_YET, NO_PLAY) for play in now.plays)

    def handed_over(self, position: Position, seat: str) -> tuple[str, list[str]]:
        now = position.snapshot
        taker = replace(position.notation, short=True).seat(seat) if seat else (now.seat + 1) % SEATS
        if now.seat == OPEN_TABLE or taker == now.seat:
            raise InputError("an open table has no secrets" if now.seat == OPEN_TABLE else "that is this seat")
        if position.phase == Phase.SEND:
            raise InputError("send the symbols first")
        if len(now.drawn) > (now.seat == now.lookout):
            raise InputError("the cards are on the table, so enter the rest of the round first")
        if taker == now.lookout and now.message != NOT_YET:
            raise InputError("the lookout has had this round's turn; pass to it when the round is entered")
        sent = [] if now.message == NOT_YET else [f"receive {position.notation.message_text(now.message)}"]
        return f"seat {position.rules.colours[taker]}", sent
