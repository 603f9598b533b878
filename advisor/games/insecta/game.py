"""Insecta, as the rest of the product sees it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from advisor import protocol
from advisor.errors import Fault, InputError
from advisor.games.insecta import drawing
from advisor.games.insecta.catalog import Catalog, load_catalog
from advisor.games.insecta.catalog.box import GAME
from advisor.games.insecta.codes import Deck
from advisor.games.insecta.dealing import opening
from advisor.games.insecta.engines import referee
from advisor.games.insecta.grid import NAMES
from advisor.games.insecta.guide import Guide
from advisor.games.insecta.heat_map import MapOdds
from advisor.games.insecta.position import Position
from advisor.games.insecta.reading import read_document
from advisor.layout import page
from advisor.search.budget import check_options

if TYPE_CHECKING:
    from rich.console import RenderableType

    from advisor.search.advice import Advice, Plan


class Insecta:
    """Implements ``advisor.protocol.HiddenMap``. A catalog may also be one in memory."""

    name = GAME

    def read(self, document: Mapping[str, Any], catalog: protocol.CatalogChoice | Catalog = None) -> Position:
        loaded = load_catalog(catalog)
        return Position(self, loaded, referee(loaded).pack(vars(read_document(document, loaded))))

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
        catalog: protocol.CatalogChoice | Catalog = None,
    ) -> Position:
        options = {"difficulty": difficulty, "variant": variants or None, "layout": layout, "hull": hull}
        if faults := [Fault(key, "Insecta has no such option") for key, value in options.items() if value is not None]:
            raise InputError(faults)
        check_options(seed=seed)
        loaded = load_catalog(catalog)
        position = self.read(opening(loaded, seed, crew), loaded)
        return position.with_state(referee(loaded).deal_all(position.state, seed))

    def choices(self, catalog: protocol.CatalogChoice | Catalog = None) -> dict[str, Sequence[str]]:
        loaded = load_catalog(catalog)
        return {"crew": loaded.names(loaded.decks[Deck.CHARACTERS]), "terrain": NAMES}

    def guide(self, position: protocol.Position) -> Callable[[bytes], int]:
        return lambda state: Guide(cast(Position, position).with_state(state)).move()

    def map_odds(
        self, position: protocol.Position, *, rules: str, terrain: str | None, seed: int
    ) -> tuple[dict[str, Any], RenderableType]:
        odds = MapOdds(cast(Position, position), rules, terrain, seed)
        return odds.to_json(), odds.draw()

    def terrain_guesses(self, position: protocol.Position) -> tuple[int, int]:
        now = cast(Position, position).now
        return now.right_guesses, now.guesses

    def draw(self, position: protocol.Position) -> RenderableType:
        return drawing.draw(cast(Position, position))

    def threats(self, position: protocol.Position) -> RenderableType:
        return page(threat["text"] for threat in self.threat_list(position))

    def threat_list(self, position: protocol.Position) -> list[dict[str, Any]]:
        return [{"kind": kind, "text": text} for kind, text in drawing.threats(cast(Position, position))]

    def findings(self, position: protocol.Position) -> dict[str, Any]:
        return {"points": cast(Position, position).points}

    def explain(self, position: protocol.Position, advice: Advice) -> RenderableType:
        from advisor.games.insecta.explanation import explain

        return explain(cast(Position, position), advice)

    def stand_ins(self, position: protocol.Position, plan: Plan) -> list[dict[str, Any]]:
        from advisor.games.insecta.explanation import stand_ins_used

        fields = ("key", "label", "text", "command")
        return [
            {key: getattr(value, key) for key in fields} for value in stand_ins_used(cast(Position, position), plan)
        ]
