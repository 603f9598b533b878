"""Alien Transmission at the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast
from zlib import crc32

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.base.names import fold
from advisor.cards.values import Card
from advisor.gamekit.companion import Cardboard, Played, Question, StepCompanion
from advisor.gamekit.controls import Blank, Builder, Option
from advisor.gamekit.fields import NONE
from advisor.games.alien_transmission.catalog import load_catalog
from advisor.games.alien_transmission.codes import MESSAGE_LENGTH, NO_PLAY, NOT_YET, SEATS, THREATS, Phase
from advisor.games.alien_transmission.companion import group, secrets
from advisor.games.alien_transmission.fields import FIELDS
from advisor.games.alien_transmission.file.groups import UNNAMED, Language
from advisor.games.alien_transmission.file.reading import read_document
from advisor.games.alien_transmission.position import DECIDING, REVEAL_VERBS, Position
from advisor.games.alien_transmission.steps.notation import SILENCE
from advisor.games.alien_transmission.view.board import symbol_options
from advisor.games.alien_transmission.view.events import play_sentence


class AlienTransmissionCompanion(StepCompanion[Position]):
    fields = FIELDS
    reveal_verbs = REVEAL_VERBS
    short_forms = (
        ("Names", 'The start of each word will do: "r q o" is "red quarantine outer", "rim p" is "Rim Plague".'),
        ("Actions", "Leave the colour out for the seat that is next. A planet's number is a place too."),
        ("Symbols", '"fish crown to red, star" puts two before Red, and one on the board.'),
        ("Threats", 'One that the catalog lacks goes by its text: "dissent: kill 2 each inner unless calmed".'),
    )

    def awaited(self, position: Position) -> Question | None:
        if position.idle or position.phase in (*DECIDING, Phase.OVER):
            return None
        now, offers = position.snapshot, [step.partition(" ")[2] for step in position.moves()]
        if position.phase == Phase.THREAT:
            passing = worded('. On a shared computer, "pass" hands it on')
            passing *= now.seat < SEATS and position.awaited is None
            prompt = "Next threat" if now.drawn else "Threat"
            return Question("threat", prompt, f"The card's name or text{passing}", None, offers)
        if position.phase == Phase.RECEIVE:
            first, second, *_ = position.notation.names
            hint = f'What the lookout sent, as in "{first}, {second} to COLOUR", or {SILENCE}'
            return Question(
                "receive", f"{position.notation.colour(now.lookout)} sent", hint, None, position.notation.names
            )
        prompt = f"{position.notation.colour(position.next_seat or 0)} played"
        plays = [each.partition(" ")[2] for each in offers]
        return Question("reveal", prompt, f'The action and its place, as in "{plays[0]}"', None, plays)

    def in_full(self, position: Position, text: str) -> list[str]:
        return position.in_full(text)

    def play(self, position: Position, texts: Sequence[str], question: Question | None = None) -> Played:
        played = super().play(position, texts, question)
        end = cast(Position, played.end)
        rounds = len(end.snapshot.history) - len(position.snapshot.history)
        turns = rounds - (rounds and end.phase == Phase.OVER)
        return played._replace(start=position.with_rules(end.rules), turns_ended=turns)

    def builders(self, position: Position, question: Question | None) -> list[Builder]:
        now, rules = position.snapshot, position.rules
        if position.idle:
            return _change_of_mind(position)
        if position.phase not in (Phase.SEND, Phase.RECEIVE):
            return []
        verb, label = ("transmit", "Send") if position.phase == Phase.SEND else ("receive", "The symbols")
        others = [rules.colours[seat] for seat in rules.seats if seat != now.lookout]
        whom = [Option("all", "Everyone"), *(Option(colour, colour.title()) for colour in others)]
        blanks = [
            Blank("Symbols", "many", symbol_options(position), least=1, most=MESSAGE_LENGTH),
            Blank("To", "one", whom, ["all"]),
        ]
        return [
            Builder(label, f"{verb} {{}} to {{}}", blanks),
            Builder("In two places", f"{verb} {{}} to {{}}, {{}} to {{}}", blanks * 2),
            Builder("In three places", f"{verb} {{}} to {{}}, {{}} to {{}}, {{}} to {{}}", blanks * 3),
        ]

    def edit(self, position: Position, text: str) -> dict[str, Any]:
        """Symbols go by number for the while, so that renaming them keeps the history."""
        (field, _, value), notation = FIELDS.read(position, text), position.notation
        key, language = field.name, Language.of(notation)
        secrets.check_correction(position, key)
        if key == "language":
            forgotten = replace(language, stated={}, learned={})
            stated = fold(value) != NONE and group.read_statement(notation, value)
            language = language.restated(position.rules, *stated) if stated else forgotten
            document = group.with_language(position, language)
        elif key == "group" and fold(value) != NONE:
            name, language = group.joined(position, value)
            document = group.with_language(position, language) | {"group": name}
        else:
            document = super().edit(position.with_names(()), text)
            if key != "symbols" and language.names != UNNAMED:
                document["symbols"] = list(language.names)
        if key == "players":
            document |= _sectors_in_play(position, document)
        if secrets.lies_face_down(position) and document["round"].pop("actions", None):
            document["round"]["actions"] = secrets.standing_actions(position, read_document(position.rules, document))
        _check_round(position, document, key)
        return document

    def may_go_on(self, position: Position) -> bool:
        """A game ends only between rounds."""
        return True

    def cardboard(self, position: Position) -> Sequence[Cardboard]:
        cards, box = position.rules.action_cards, load_catalog.reference
        return [Cardboard("Actions", card.name, box.card_value("actions", card, 1)) for card in dict.fromkeys(cards)]

    def cards_shown(self, positions: Sequence[Position]) -> Sequence[Card]:
        """Only those typed by their text, which also gives each a name: a stand-in says nothing of the real card."""
        last = positions[-1]
        cards = (last.rules.threat_cards[past.threat] for past in last.snapshot.history if past.threat >= THREATS)
        return [
            Card("threats", f"Card {crc32(card.text.encode()) % 10_000:04} = {card.text}")
            for card in cards
            if not card.name
        ]


def _sectors_in_play(position: Position, document: dict[str, Any]) -> dict[str, Any]:
    """The document's planets and ships, without those of a colour that nobody plays any more."""
    seating = {key: value for key, value in document.items() if key in ("game", "seat", "lookout", "players")}
    played = read_document(position.rules, seating).document()
    return {key: {at: each for at, each in document[key].items() if at in played[key]} for key in ("planets", "ships")}


def _change_of_mind(position: Position) -> list[Builder]:
    """A seat may swap its face-down card until the last seat has chosen."""
    now, notation = position.snapshot, position.notation
    if now.seat not in position.rules.seats or not 0 <= now.plays[now.seat] < NO_PLAY or min(now.plays) >= 0:
        return []
    plays = position.allowed_plays(now.seat)
    options = [Option(notation.play_text(now.seat, play), play_sentence(position, now.seat, play)) for play in plays]
    return [Builder("Change my action", "{}", [Blank("Action", "one", options)])]


def _check_round(position: Position, document: dict[str, Any], key: str) -> None:
    """What has been entered of this round is played again on the corrected table, and none of it may drop out."""
    try:
        corrected = read_document(position.rules, document)
        dropped = corrected.left_out or position.snapshot.message != NOT_YET == corrected.snapshot.message
        fits = not (dropped and key in secrets.FIXED_IN_A_ROUND)
    except InputError as error:
        fits = not all(fault.key.startswith("round") for fault in error.faults)
    if not fits:
        way_on = worded(f'"undo" it, and then set "{key}"', "undo it first")
        raise InputError(f"what has been entered of this round would no longer fit; {way_on}")
