"""Alien Transmission, as the rest of the product sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from advisor.base.errors import Fault, InputError
from advisor.cards.file import is_owners
from advisor.gamekit.game import BaseGame, Options
from advisor.gamekit.keys import Faults
from advisor.games.alien_transmission.catalog.box import GAME, load_catalog
from advisor.games.alien_transmission.codes import SEATS
from advisor.games.alien_transmission.file.reading import DECK_SIZES, FEWEST_PLAYERS, read_deck, read_document
from advisor.games.alien_transmission.file.writing import ALL_SECTORS, EACH, OPEN
from advisor.games.alien_transmission.phrases import COLOURS
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.report import guesses, language, stand_ins
from advisor.games.alien_transmission.scenario.rules import Rules
from advisor.protocol.box import Value

if TYPE_CHECKING:
    from rich.console import RenderableType

    from advisor.protocol.advice import Advice, Plan
    from advisor.protocol.coaching import Coach


@dataclass(frozen=True)
class AlienTransmission(BaseGame[Position]):
    """Implements ``advisor.protocol.Game`` and ``PlayerCount``."""

    players: int = SEATS  # in a game that is dealt

    name = GAME
    title = "Alien Transmission"
    takes = ("crew", "difficulty", "variant")

    def read(self, document: Mapping[str, Any], catalog: Any = None) -> Position:
        position = read_document(self, Rules.of(load_catalog(catalog)), document)
        return position.doubting() if is_owners(catalog) else position

    def with_players(self, count: int) -> Self:
        if not FEWEST_PLAYERS <= count <= SEATS:
            raise InputError(Fault("players", f"needs a number from {FEWEST_PLAYERS} to {SEATS}"))
        return type(self)(count)

    def deal(self, options: Options, catalog: Any) -> Position:
        """``crew`` is the one seat to advise. With ``setup``, the first card is not yet drawn."""
        faults, crew = Faults(), options.crew
        with faults.at("seat"):
            if isinstance(crew, int) or len(crew or ()) > 1:
                raise InputError(f'needs one colour, "{OPEN}" or "{EACH}"')
            seat = crew[0] if crew else OPEN
        with faults.at("difficulty"):
            deck = read_deck(options.difficulty or "normal")
        faults.raise_any()
        keys = {"variants": list(options.variants), "seat": seat, "deck": deck, "players": self.players}
        position = self.read(keys, catalog).undoubted()
        if options.setup:
            return position
        return position.with_state(position.engine.deal_all(position.state, options.seed))

    def choices(self, catalog: Any = None) -> dict[str, Sequence[str]]:
        return {"crew": [*COLOURS, OPEN, EACH], "difficulty": [*DECK_SIZES], "variant": [ALL_SECTORS]}

    def coach(self, position: Position) -> Coach:
        from advisor.games.alien_transmission import coach

        return coach.Coach(position)

    def draw(self, position: Position) -> RenderableType:
        from advisor.games.alien_transmission.text import drawing

        return drawing.draw(position)

    def threats(self, position: Position) -> RenderableType:
        from advisor.games.alien_transmission.text import drawing

        return drawing.threats(position)

    def threat_list(self, position: Position) -> list[dict[str, Any]]:
        return [
            position.rules.threat_cards[card]._asdict() | {"chance": round(chance, 4)}
            for card, chance in guesses.threat_chances(position)
        ]

    def findings(self, position: Position) -> dict[str, Any]:
        words = [
            {"symbol": symbol, "sent": sent, "meaning": meanings[0][0], "chance": round(meanings[0][1], 4)}
            for symbol, sent, meanings, _ in language.language(position)
        ]
        return {"threats": self.threat_list(position), "language": words}

    def stand_ins_used(self, position: Position, plan: Plan) -> list[Value]:
        return stand_ins.stand_ins_used(position, plan)

    def explain(self, position: Position, advice: Advice) -> RenderableType:
        from advisor.games.alien_transmission.text import explanation

        return explanation.explain(position, advice)
