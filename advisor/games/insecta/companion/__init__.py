"""Insecta at the table: its set-up questions, short forms, corrections and checklists."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from advisor.base.errors import IllegalStepError, InputError
from advisor.base.names import fold
from advisor.cards.sheet import Sheet
from advisor.gamekit.companion import StepCompanion
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.codes import KILLS_TO_WIN, Deck, Terrain
from advisor.games.insecta.companion import builders, edits
from advisor.games.insecta.companion.form import Form
from advisor.games.insecta.game import Insecta
from advisor.games.insecta.model.grid import NAMES, name
from advisor.games.insecta.position import Position
from advisor.games.insecta.report import board, events, table
from advisor.games.insecta.steps.notation import DRAWS, REVEAL_VERBS, VERBS, read_step
from advisor.protocol.advice import Advice, Plan
from advisor.protocol.board import Board, Builder, Event, Step
from advisor.protocol.box import Box, Value
from advisor.protocol.companion import Answers, Played, Question

if TYPE_CHECKING:
    from rich.console import RenderableType

SHORTEST = 4  # letters of a card's name


class Companion(StepCompanion[Position]):
    """Implements ``advisor.protocol.companion.Companion`` and ``advisor.protocol.board.Tapped``."""

    game = Insecta()
    reveal_verbs = REVEAL_VERBS
    settings = edits.EXAMPLES
    short_forms = (
        ("Explore", '"B6" for "explore B6", and "B6 mud" to say at once what it shows'),
        ("Terrains", "wo, wa, fo, mu, fl, ms, ro, ti, sk; h2 is a Hill with a 2"),
        ("Answers", 'To a question, the terrain or the card alone: "mud", "insect"'),
        ("Choices", 'Without their verb: "wood" for "discard wood", "C3" for "place C3", "C3 C4" to move an Insect'),
        ("Cards", 'The start of a name: "char" for "use Charbonneau"'),
    )

    def __init__(self) -> None:
        self._catalogs: dict[Box, Catalog] = {}  # positions of one catalog share their engines

    def form(self, box: Box, joining: bool) -> Form:
        return Form(self.game, self.catalog(box), joining)

    def catalog(self, box: Box) -> Catalog:
        if box not in self._catalogs:
            self._catalogs[box] = Catalog(cast(Sheet, box))
        return self._catalogs[box]

    def title(self, position: Position) -> str:
        return "Insecta, " + ", ".join(table.player(position, seat) for seat in range(position.now.crew))

    def player(self, position: Position) -> str:
        return table.player(position, position.now.turn)

    def awaited(self, position: Position) -> Question | None:
        if position.pending == "terrain":
            terrains = [NAMES[each] for each in position.catalog.grid.terrains]
            return Question(
                "found", f"{name(position.now.next[1])} shows", 'A terrain: "mud", "hill 2"', None, terrains
            )
        verb = position.pending if position.pending in DRAWS else "challenge" if position.unnamed_challenge else None
        if verb is None:
            return None
        names = list(dict.fromkeys(position.catalog.names(position.catalog.decks[DRAWS[verb]] & ~position.now.drawn)))
        deck = Deck(DRAWS[verb]).name.lower()
        hint = f'The card\'s name. If the catalog lacks it, first type "card {deck} NAME = TEXT"'
        prompt = f"{verb.title()} card" if position.pending == verb else "Next face-up Challenge"
        return Question(verb, prompt, hint, None if position.pending == verb else "", names)

    def in_full(self, position: Position, text: str) -> list[str]:
        question, word = self.awaited(position), fold(text).partition(" ")[0]
        if question and fold(text) in map(fold, question.completions):  # a card's name may look like a step
            return [f"{question.key} {text}"]
        if len(meant := _abridged(position, fold(text))) == 1:
            return meant
        found = re.fullmatch(r"(explore )?([a-z][0-9]+)(?: (.+))?", fold(text))
        if found and (found[1] or position.pending != "terrain"):  # where a terrain is awaited, "h2" is a Hill
            return [f"explore {found[2]}", *[f"found {found[3]}"] * bool(found[3])]
        if question:
            with suppress(IllegalStepError if word not in (*VERBS, *REVEAL_VERBS) else InputError):
                read_step(position, answer := f"{question.key} {text}")
                return [answer]
        return [text]

    def edit(self, position: Position, text: str) -> dict[str, Any]:
        return edits.edited(position.catalog, position.document(), text)

    def may_go_on(self, position: Position) -> bool:
        return position.going_on is not position

    def heading(self, position: Position) -> str:
        return table.heading(position)

    def advice(self, position: Position, advice: Advice) -> RenderableType:
        from advisor.games.insecta.text.explanation import in_short

        return in_short(position, advice)

    def checklist(self, played: Played, advised: bool) -> RenderableType | None:
        from advisor.games.insecta.text.drawing import labelled

        lines = [("Table", line) for line in events.hand_work(played)]
        return labelled(lines, "bold") if lines else None

    def totals(self, position: Position) -> RenderableType:
        from advisor.games.insecta.text.drawing import labelled

        return labelled([("Totals", table.supplies(position)), ("Goal", table.goal(position))], "dim")

    def board(self, position: Position) -> Board:
        return board.board(position)

    def steps(self, position: Position) -> Sequence[Step]:
        return board.steps(position)

    def events(self, played: Played) -> Sequence[Event]:
        return events.events(played)

    def planned(self, position: Position, plan: Plan) -> Sequence[Step]:
        steps = []
        for move in plan.moves:
            steps.append(board.step(position, move))
            position = position.after(move)
        return steps

    def builders(self, position: Position, question: Question | None) -> Sequence[Builder]:
        return builders.faces(position.catalog, "It shows", "found") if position.pending == "terrain" else ()

    def corrections(self, position: Position, setting: str) -> Sequence[Builder]:
        return builders.corrections(position, setting)

    def answering(self, box: Box, answers: Answers, question: Question) -> Sequence[Builder]:
        return builders.answering(self.catalog(box), question.key)

    def stakes(self, position: Position, plan: Plan) -> Mapping[str, int]:
        now = position.apply(*plan.steps).now
        return {
            "Water": now.pack[Terrain.WATER],
            "Meat": now.meat,
            "Resources in the Backpack": sum(now.pack) - now.pack[Terrain.WATER],
            "Goods that the boat lacks": len(now.lacking),
            "Insects still to lure": max(0, KILLS_TO_WIN - now.killed - (now.insects & now.explored).bit_count()),
        }

    def to_check(self, position: Position) -> Sequence[Value]:
        listing = position.catalog.sheet.listing
        return [
            value for value in listing if not value.confirmed and value.topic in ("limit", "night", "action", "boat")
        ]


def _abridged(position: Position, typed: str) -> list[str]:
    """The legal steps that these words may stand for: a choice without its verb, or the start of a card's name."""
    if position.pending not in ("action", "choice") or typed in VERBS:
        return []
    steps = {step: fold(step).partition(" ") for step in position.moves()}
    if whole := [step for step in steps if fold(step) == typed]:
        return whole
    due = position.step(position.legal[0]).partition(" ")[0] if position.pending == "choice" else None
    if choices := [step for step, (verb, _, rest) in steps.items() if (verb, rest) == (due, typed)]:
        return choices
    start = typed.removeprefix("use ")
    named = [step for step, (verb, _, rest) in steps.items() if verb == "use" and rest.startswith(start)]
    is_a_name = any(fold(card.name) == start for card in position.catalog.cards)
    return [step for step in named if steps[step][2] == start or (len(start) >= SHORTEST and not is_a_name)]
