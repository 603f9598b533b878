"""Dangerous Planet, as the rest of the product sees it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from advisor import protocol
from advisor.games.dangerous_planet.catalog import Catalog, load_catalog
from advisor.games.dangerous_planet.catalog.settings import DIFFICULTIES
from advisor.games.dangerous_planet.dealing import deal
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.reading import read_document
from advisor.games.dangerous_planet.schema import GAME_NAME
from advisor.games.dangerous_planet.variants import Variant
from advisor.games.dangerous_planet.weights import CALIBRATION, SHIPPED, tuned_file

if TYPE_CHECKING:
    from rich.console import RenderableType

    from advisor.search.advice import Advice, Plan


class DangerousPlanet:
    """Implements ``advisor.protocol.Game``. A catalog may also be one in memory."""

    name = GAME_NAME
    calibration = CALIBRATION

    def read(self, document: Mapping[str, Any], catalog: protocol.CatalogChoice | Catalog = None) -> Position:
        return Position(self, *read_document(document, load_catalog(catalog))).apply()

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
        table, state = deal(
            load_catalog(catalog),
            seed=seed,
            crew=crew,
            difficulty=difficulty,
            variants=variants,
            layout=layout,
            hull=hull,
            setup=setup,
        )
        return Position(self, table, state).apply()

    def choices(self, catalog: protocol.CatalogChoice | Catalog = None) -> dict[str, Sequence[str]]:
        box = load_catalog(catalog)
        return {"crew": [*box.roles], "difficulty": DIFFICULTIES, "variant": [*Variant], "layout": [*box.layouts]}

    def guide(self, position: protocol.Position) -> Callable[[bytes], int]:
        from advisor.games.dangerous_planet.guide import Guide

        return Guide(cast(Position, position).table).move

    def role_colours(self, catalog: protocol.CatalogChoice | Catalog = None) -> dict[str, str]:
        return {name: card.colour for name, card in load_catalog(catalog).roles.items()}

    def training_game(self, seed: int, catalog: protocol.CatalogChoice | Catalog = None) -> Position:
        from advisor.games.dangerous_planet.curriculum import draw_options

        return self.new(seed=seed, **draw_options(seed, load_catalog(catalog)))

    def weights_file(self, tuned: bool) -> Path:
        return tuned_file() if tuned else SHIPPED

    def draw(self, position: protocol.Position) -> RenderableType:
        from advisor.games.dangerous_planet.drawing import draw

        return draw(cast(Position, position))

    def threats(self, position: protocol.Position) -> RenderableType:
        from advisor.games.dangerous_planet.threats import threats

        return threats(cast(Position, position))

    def explain(self, position: protocol.Position, advice: Advice) -> RenderableType:
        from advisor.games.dangerous_planet.explanation import explain

        return explain(cast(Position, position), advice)

    def threat_list(self, position: protocol.Position) -> list[dict[str, Any]]:
        from advisor.games.dangerous_planet.threats import threat_list

        return threat_list(cast(Position, position))

    def findings(self, position: protocol.Position) -> dict[str, Any]:
        return {}

    def stand_ins(self, position: protocol.Position, plan: Plan) -> list[dict[str, Any]]:
        from advisor.games.dangerous_planet.stand_ins import stand_in_list

        return stand_in_list(cast(Position, position), plan.moves)
