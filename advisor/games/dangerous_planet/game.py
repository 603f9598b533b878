"""Dangerous Planet, as the rest of the product sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from advisor.cards.file import REFERENCE
from advisor.coaching.coach import Coach
from advisor.gamekit.capabilities import Capabilities, InventedBoxes, Roles, Training
from advisor.gamekit.game import Game
from advisor.games.dangerous_planet.catalog import Catalog, load_catalog
from advisor.games.dangerous_planet.catalog.box import GAME
from advisor.games.dangerous_planet.catalog.layouts import given_order
from advisor.games.dangerous_planet.catalog.settings import DIFFICULTIES
from advisor.games.dangerous_planet.coach import DangerousPlanetCoach
from advisor.games.dangerous_planet.companion import DangerousPlanetCompanion
from advisor.games.dangerous_planet.file.reading import read_document
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.scenario.dealing import HARD_SET, deal
from advisor.games.dangerous_planet.value import WEIGHTS
from advisor.games.dangerous_planet.view.table import DangerousPlanetView

# The rulebook names only purple. These are our guesses for the stand-in groups, after other games of the series.
GUESSED_COLOURS = {
    "blue": "group 1",
    "yellow": "group 2",
    "green": "group 4",
    "orange": "group 5",
    "grey": "group 6",
    "gray": "group 6",
    "red": "group 7",
}


class DangerousPlanet(Game[Position]):
    name = GAME
    title = "Dangerous Planet"
    load_catalog = load_catalog
    view = DangerousPlanetView()
    companion = DangerousPlanetCompanion()

    def lay_out(self, document: Mapping[str, Any], catalog: Catalog) -> Position:
        return Position(*read_document(document, catalog)).apply().arranged(given_order(document))

    def deal(self, catalog: Catalog, seed: int, setup: bool, options: Mapping[str, Any]) -> Position:
        return Position(*deal(catalog, seed, setup, options)).apply()

    def options(self, catalog: Any = None) -> Mapping[str, Sequence[str]]:
        box = load_catalog(catalog)
        names = {"crew": box.roles, "difficulty": DIFFICULTIES, "variants": Variant, "layout": box.layouts, "hull": ()}
        return {key: [*map(str, each)] for key, each in names.items()}

    def coach(self, position: Position) -> Coach[Position]:
        return DangerousPlanetCoach(position)

    @cached_property
    def capabilities(self) -> Capabilities[Position]:
        from advisor.games.dangerous_planet.boxes.strange import strange_box
        from advisor.games.dangerous_planet.boxes.untold import in_sight, play_untold
        from advisor.games.dangerous_planet.guide import Guide
        from advisor.games.dangerous_planet.value.curriculum import RECIPE, TUNING, calibration_game, draw_options

        return Capabilities(
            guide=lambda position: Guide(position.scenario).move,
            training=Training(
                table=lambda seed, catalog: self.new(seed=seed, **draw_options(seed, load_catalog(catalog))),
                calibration_game=partial(calibration_game, self),
                from_scratch=RECIPE,
                tuning=TUNING,
                weights=WEIGHTS,
            ),
            roles=Roles(
                lambda catalog: {name: card.colour for name, card in load_catalog(catalog).roles.items()},
                GUESSED_COLOURS,
            ),
            hard_set=HARD_SET,
            invented_boxes=InventedBoxes(
                lambda seed: strange_box(seed, load_catalog(REFERENCE)),
                in_sight,
                lambda start, box, seed, seat, clock: play_untold(start, load_catalog(box), seed, seat, clock),
            ),
        )
