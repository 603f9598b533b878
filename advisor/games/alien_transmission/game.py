"""Alien Transmission, as the rest of the product sees it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from advisor import protocol
from advisor.errors import InputError
from advisor.games.alien_transmission import drawing, explanation, forecast
from advisor.games.alien_transmission.catalog.box import GAME, AnyCatalog, load_catalog
from advisor.games.alien_transmission.phrases import COLOURS
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.reading import DECK_SIZES, read_deck, read_document
from advisor.games.alien_transmission.rules import Rules
from advisor.games.alien_transmission.writing import ALL_SECTORS, OPEN
from advisor.keys import Faults
from advisor.search.budget import check_options

if TYPE_CHECKING:
    from rich.console import RenderableType

    from advisor.search.advice import Advice, Plan


class AlienTransmission:
    """Implements ``advisor.protocol.Game``. A catalog may also be one in memory."""

    name = GAME

    def read(self, document: Mapping[str, Any], catalog: AnyCatalog = None) -> Position:
        return read_document(self, Rules.of(load_catalog(catalog)), document)

    def new(
        self,
        *,
        seed: int,
        crew: Sequence[str] | int | None = None,
        difficulty: str | None = None,
        variants: Sequence[str] = (),
        layout: str | None = None,
        hull: int | None = None,
        setup: bool = False,
        catalog: AnyCatalog = None,
    ) -> Position:
        """``crew`` is the one seat to advise. With ``setup``, the first card is not yet drawn."""
        check_options(seed=seed)
        faults, keys = Faults(), {"variants": list(variants), "seat": OPEN}
        for key, given in (("layout", layout), ("hull", hull)):
            if given is not None:
                faults.add(key, "Alien Transmission has no such option")
        with faults.at("seat"):
            if isinstance(crew, int) or len(crew or ()) > 1:
                raise InputError(f'needs one colour, or "{OPEN}"')
            keys["seat"] = crew[0] if crew else OPEN
        with faults.at("difficulty"):
            deck = read_deck(difficulty or "normal")
        faults.raise_any()
        position = self.read(keys | {"deck": deck}, catalog)
        return position if setup else position.with_state(position.engine.deal_all(position.state, seed))

    def choices(self, catalog: AnyCatalog = None) -> dict[str, Sequence[str]]:
        return {"crew": [*COLOURS, OPEN], "difficulty": [*DECK_SIZES], "variant": [ALL_SECTORS]}

    def guide(self, position: protocol.Position) -> Callable[[bytes], int]:
        return lambda state: position.engine.legal(state)[0]

    def draw(self, position: protocol.Position) -> RenderableType:
        return drawing.draw(cast(Position, position))

    def threats(self, position: protocol.Position) -> RenderableType:
        return drawing.threats(cast(Position, position))

    def threat_list(self, position: protocol.Position) -> list[dict[str, Any]]:
        ours = cast(Position, position)
        return [
            ours.rules.threat_cards[card]._asdict() | {"chance": round(chance, 4)}
            for card, chance in forecast.threat_chances(ours)
        ]

    def findings(self, position: protocol.Position) -> dict[str, Any]:
        words = [
            {"symbol": symbol, "sent": sent, "meaning": meanings[0][0], "chance": round(meanings[0][1], 4)}
            for symbol, sent, meanings in forecast.language(cast(Position, position))
        ]
        return {"threats": self.threat_list(position), "language": words}

    def stand_ins(self, position: protocol.Position, plan: Plan) -> list[dict[str, Any]]:
        return explanation.stand_ins(cast(Position, position), plan)

    def explain(self, position: protocol.Position, advice: Advice) -> RenderableType:
        return explanation.explain(cast(Position, position), advice)
