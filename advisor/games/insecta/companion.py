"""Insecta at the table: its set-up questions, short forms, corrections and checklists."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

from rich.console import RenderableType
from rich.text import Text

from advisor import protocol
from advisor.cards.box import Box, Value
from advisor.cards.sheet import Sheet
from advisor.errors import IllegalStepError, InputError
from advisor.games.insecta import corrections, drawing
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.checklist import hand_work
from advisor.games.insecta.codes import KILLS_TO_WIN, Deck, Terrain
from advisor.games.insecta.engines import referee
from advisor.games.insecta.explanation import brief
from advisor.games.insecta.form import Form
from advisor.games.insecta.game import Insecta
from advisor.games.insecta.grid import NAMES, name
from advisor.games.insecta.notation import DRAWS, REVEAL_VERBS, VERBS, read_step
from advisor.games.insecta.position import Position
from advisor.layout import columns, page
from advisor.names import fold
from advisor.search.advice import Advice, Plan
from advisor.table.protocol import Card, Played, Question


class Companion:
    """Implements ``advisor.table.protocol.Companion``."""

    settings = corrections.EXAMPLES
    short_forms = (
        ("Explore", '"B6" for "explore B6", and "B6 mud" to say at once what it shows'),
        ("Terrains", "wo, wa, fo, mu, fl, ms, ro, ti, sk; h2 is a Hill with a 2"),
        ("Answers", 'To a question, the terrain or the card alone: "mud", "insect"'),
    )

    def __init__(self) -> None:
        self._catalogs: dict[Box, Catalog] = {}  # positions of one catalog share their engines

    def read(self, document: Mapping[str, Any], box: Box) -> Position:
        return Insecta().read(document, self._catalog(box))

    def form(self, box: Box, joining: bool) -> Form:
        return Form(self._catalog(box), joining)

    def _catalog(self, box: Box) -> Catalog:
        if box not in self._catalogs:
            self._catalogs[box] = Catalog(cast(Sheet, box))
        return self._catalogs[box]

    def title(self, position: protocol.Position) -> str:
        ours = cast(Position, position)
        return "Insecta, " + ", ".join(drawing.player(ours, seat) for seat in range(ours.now.crew))

    def player(self, position: protocol.Position) -> str:
        ours = cast(Position, position)
        return drawing.player(ours, ours.now.turn)

    def awaited(self, position: protocol.Position) -> Question | None:
        ours = cast(Position, position)
        if ours.pending == "terrain":
            return Question("found", f"{name(ours.now.next[1])} shows", 'A terrain: "mud", "hill 2"', None, NAMES)
        verb = ours.pending if ours.pending in DRAWS else "challenge" if ours.unnamed_challenge else None
        if verb is None:
            return None
        names = list(dict.fromkeys(ours.catalog.names(ours.catalog.decks[DRAWS[verb]] & ~ours.now.drawn)))
        deck = Deck(DRAWS[verb]).name.lower()
        hint = f'The card\'s name. If the catalog lacks it, first type "card {deck} NAME = TEXT"'
        prompt = f"{verb.title()} card" if ours.pending == verb else "Next face-up Challenge"
        return Question(verb, prompt, hint, None if ours.pending == verb else "", names)

    def play(self, position: protocol.Position, texts: Sequence[str], question: Question | None = None) -> Played:
        start = here = cast(Position, position)
        moves, turns = list[int](), 0
        for text in texts:
            for step in self._in_full(here, text):
                moves.append(move := read_step(here, step))
                state, ended = referee(here.catalog).step(here.state, move)
                here = here.with_state(state)
                turns += ended
        return Played(start, here, tuple(start.spell(moves)), tuple(moves), turns)

    def _in_full(self, position: Position, text: str) -> list[str]:
        found = re.fullmatch(r"(explore )?([a-z][0-9]+)(?: (.+))?", fold(text))
        if found and (found[1] or position.pending != "terrain"):  # where a terrain is awaited, "h2" is a Hill
            return [f"explore {found[2]}", *[f"found {found[3]}"] * bool(found[3])]
        question, word = self.awaited(position), fold(text).partition(" ")[0]
        if question:
            with suppress(IllegalStepError if word not in (*VERBS, *REVEAL_VERBS) else InputError):
                read_step(position, answer := f"{question.key} {text}")
                return [answer]
        return [text]

    def is_reveal(self, step: str) -> bool:
        return step.partition(" ")[0] in REVEAL_VERBS

    def edit(self, position: protocol.Position, text: str) -> dict[str, Any]:
        return corrections.edited(position.document(), text)

    def heading(self, position: protocol.Position) -> str:
        return drawing.heading(cast(Position, position))

    def advice(self, position: protocol.Position, advice: Advice) -> RenderableType:
        return page(brief(cast(Position, position), advice, most_rivals=1))

    def checklist(self, played: Played, advised: bool) -> RenderableType | None:
        rows = [(Text("Table:", "bold"), line) for line in hand_work(cast(Position, played.start), played.moves)]
        return page([columns(rows, 7, None)]) if rows else None

    def totals(self, position: protocol.Position) -> RenderableType:
        ours = cast(Position, position)
        rows = [(Text("Totals:", "dim"), drawing.supplies(ours)), (Text("Goal:", "dim"), drawing.goal(ours))]
        return page([columns(rows, 7, None)])

    def stakes(self, position: protocol.Position, plan: Plan) -> Mapping[str, int]:
        now = cast(Position, position).apply(*plan.steps).now
        return {
            "Water": now.pack[Terrain.WATER],
            "Meat": now.meat,
            "Resources in the Backpack": sum(now.pack) - now.pack[Terrain.WATER],
            "Goods that the boat lacks": len(now.lacking),
            "Insects still to lure": max(0, KILLS_TO_WIN - now.killed - (now.insects & now.explored).bit_count()),
        }

    def to_check(self, position: protocol.Position) -> Sequence[Value]:
        listing = cast(Position, position).catalog.sheet.listing
        return [value for value in listing if not value.confirmed and value.topic in ("limit", "night", "action")]

    def cards_shown(self, positions: Sequence[protocol.Position]) -> Sequence[Card]:
        """None: a card is named from the catalog, so the table shows nothing that the catalog lacks."""
        return ()
