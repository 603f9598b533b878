"""Dangerous Planet, as the rest of the product sees it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from advisor.cards.file import REFERENCE, is_owners
from advisor.gamekit.game import BaseGame, Options
from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.dangerous_planet.catalog.layouts import given_order
from advisor.games.dangerous_planet.catalog.settings import DIFFICULTIES
from advisor.games.dangerous_planet.file.reading import read_document
from advisor.games.dangerous_planet.file.schema import GAME_NAME
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.scenario.dealing import deal
from advisor.games.dangerous_planet.scenario.hard_set import HARD_SET
from advisor.games.dangerous_planet.value.weights import SHIPPED, load_weights, tuned_file
from advisor.protocol import Calibration
from advisor.protocol.box import Value

if TYPE_CHECKING:
    from rich.console import RenderableType

    from advisor.protocol.advice import Advice, Plan
    from advisor.protocol.agents import Agent, Played
    from advisor.protocol.clock import Clock
    from advisor.protocol.coaching import Coach
    from advisor.protocol.learning import Recipe


class DangerousPlanet(BaseGame[Position]):
    """Implements ``advisor.protocol.Game``."""

    name = GAME_NAME
    title = "Dangerous Planet"
    takes = ("crew", "difficulty", "variant", "layout", "hull")
    hard_set = HARD_SET
    # The rulebook names only purple. These are our guesses for the stand-in groups, after other games of the series.
    guessed_colours = {
        "blue": "group 1",
        "yellow": "group 2",
        "green": "group 4",
        "orange": "group 5",
        "grey": "group 6",
        "gray": "group 6",
        "red": "group 7",
    }

    @property
    def calibration(self) -> Calibration:
        return load_weights(tuned=False).calibration("reference")

    def read(self, document: Mapping[str, Any], catalog: Any = None) -> Position:
        """The stand-ins of an owner's catalog are doubted. The reference, and a catalog in memory, mean just them."""
        position = Position(self, *read_document(document, load_catalog(catalog))).apply()
        return (position.doubting() if is_owners(catalog) else position).arranged(given_order(document))

    def deal(self, options: Options, catalog: Any) -> Position:
        return Position(self, *deal(load_catalog(catalog), options)).apply()

    def choices(self, catalog: Any = None) -> dict[str, Sequence[str]]:
        box = load_catalog(catalog)
        return {"crew": [*box.roles], "difficulty": DIFFICULTIES, "variant": [*Variant], "layout": [*box.layouts]}

    def guide(self, position: Position) -> Callable[[bytes], int]:
        from advisor.games.dangerous_planet.guide import Guide

        return Guide(position.scenario).move

    def coach(self, position: Position) -> Coach:
        from advisor.games.dangerous_planet import coach

        return coach.Coach(position)

    def role_colours(self, catalog: Any = None) -> dict[str, str]:
        return {name: card.colour for name, card in load_catalog(catalog).roles.items()}

    def training_game(self, seed: int, catalog: Any = None) -> Position:
        from advisor.games.dangerous_planet.value.curriculum import draw_options

        return self.new(seed=seed, **draw_options(seed, load_catalog(catalog)))

    def training_recipe(self, tune: bool) -> Recipe:
        from advisor.games.dangerous_planet.value.curriculum import RECIPE, TUNING

        return TUNING if tune else RECIPE

    def calibration_game(self, seed: int, catalog: Any, seat: Callable[[Any], Agent], clock: Clock) -> tuple[str, Any]:
        from advisor.games.dangerous_planet.value.calibrating import calibration_game

        return calibration_game(self, seed, load_catalog(catalog), seat, clock)

    def strange_box(self, seed: int) -> Mapping[str, Any]:
        from advisor.games.dangerous_planet.boxes.strange import strange_box

        return strange_box(seed, load_catalog(REFERENCE))

    def play_untold(
        self, start: Any, box: Mapping[str, Any], seed: int, seat: Callable[[Any], Agent], clock: Clock
    ) -> tuple[Position, Played]:
        from advisor.games.dangerous_planet.boxes.untold import play_untold

        return play_untold(start, load_catalog(box), seed, seat, clock)

    def weights_file(self, tuned: bool) -> Path:
        return tuned_file() if tuned else SHIPPED

    def draw(self, position: Position) -> RenderableType:
        from advisor.games.dangerous_planet.text.drawing import draw

        return draw(position)

    def threats(self, position: Position) -> RenderableType:
        from advisor.games.dangerous_planet.text.happenings import threats

        return threats(position)

    def explain(self, position: Position, advice: Advice) -> RenderableType:
        from advisor.games.dangerous_planet.text.explanation import explain

        return explain(position, advice)

    def threat_list(self, position: Position) -> list[dict[str, Any]]:
        from advisor.games.dangerous_planet.report.threats import threat_list

        return threat_list(position)

    def stand_ins_used(self, position: Position, plan: Plan) -> list[Value]:
        return position.stand_ins_used(plan.moves)

    def stand_ins(self, position: Position, plan: Plan) -> list[dict[str, Any]]:
        """This game's JSON has the text under "value"."""
        return [
            {"value" if key == "text" else key: value for key, value in each.items()}
            for each in super().stand_ins(position, plan)
        ]
