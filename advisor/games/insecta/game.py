"""Insecta, as the rest of the product sees it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from advisor import protocol
from advisor.cards.file import is_owners
from advisor.gamekit.game import BaseGame, Options
from advisor.gamekit.playing import play_position
from advisor.games.insecta.catalog import Catalog, load_catalog
from advisor.games.insecta.catalog.box import GAME
from advisor.games.insecta.codes import MAX_CREW, Deck
from advisor.games.insecta.engines import CALIBRATING_SWEEPS, TRAINING_SWEEPS, referee
from advisor.games.insecta.file.reading import read_document
from advisor.games.insecta.guide import Guide
from advisor.games.insecta.model.grid import NAMES
from advisor.games.insecta.position import Position
from advisor.games.insecta.report import table
from advisor.games.insecta.report.instructions import stand_ins_used
from advisor.games.insecta.report.map_odds import MapOdds
from advisor.games.insecta.scenario import opening
from advisor.games.insecta.value import weights
from advisor.games.insecta.value.curriculum import training_box
from advisor.protocol import Calibration
from advisor.protocol.agents import Agent
from advisor.protocol.box import Value
from advisor.protocol.clock import Clock
from advisor.protocol.learning import Recipe

if TYPE_CHECKING:
    from rich.console import RenderableType

    from advisor.protocol.advice import Advice, Plan
    from advisor.protocol.coaching import Coach


class Insecta(BaseGame[Position]):
    """Implements ``advisor.protocol.HiddenMap`` and ``advisor.protocol.learning.Trainable``."""

    name = GAME
    title = "Insecta"
    takes = ("crew",)

    @property
    def calibration(self) -> Calibration:
        return weights.load_weights(tuned=False).calibration()

    def read(self, document: Mapping[str, Any], catalog: Any = None) -> Position:
        loaded = load_catalog(catalog)
        return Position(self, loaded, referee(loaded).pack(vars(read_document(document, loaded))), is_owners(catalog))

    def deal(self, options: Options, catalog: Any) -> Position:
        loaded = load_catalog(catalog)
        position = self.read(opening(loaded, options.seed, options.crew), loaded)
        return position.with_state(position.referee.deal_all(position.state, options.seed))

    def training_game(self, seed: int, catalog: Any = None, sweeps: int = TRAINING_SWEEPS) -> Position:
        random = Random(f"curriculum {seed}")
        box = training_box(load_catalog(catalog).sheet, random)
        return self.new(seed=seed, crew=random.randint(1, MAX_CREW), catalog=Catalog(box, sweeps))

    def calibration_game(
        self, seed: int, catalog: Any, seat: Callable[[Any], Agent], clock: Clock
    ) -> tuple[str, protocol.Position]:
        """With odds of the Paths that are nearer to those of a real table."""
        table = self.training_game(seed, catalog, CALIBRATING_SWEEPS)
        return "any", play_position(table, seed, seat(table), clock)

    def training_recipe(self, tune: bool) -> Recipe:
        return weights.TUNING if tune else weights.FROM_SCRATCH

    def weights_file(self, tuned: bool) -> Path:
        return weights.tuned_file() if tuned else weights.SHIPPED

    def choices(self, catalog: Any = None) -> dict[str, Sequence[str]]:
        loaded = load_catalog(catalog)
        terrains = [NAMES[each] for each in loaded.grid.terrains]
        return {"crew": loaded.names(loaded.decks[Deck.CHARACTERS]), "terrain": terrains}

    def guide(self, position: Position) -> Callable[[bytes], int]:
        return lambda state: Guide(position.with_state(state)).move()

    def map_odds(
        self, position: Position, *, rules: str, terrain: str | None, seed: int
    ) -> tuple[dict[str, Any], RenderableType]:
        from advisor.games.insecta.text.heat_map import draw_odds

        odds = MapOdds(position, rules, terrain, seed)
        return odds.to_json(), draw_odds(odds)

    def terrain_guesses(self, position: Position) -> tuple[int, int]:
        now = position.now
        return now.right_guesses, now.guesses

    def coach(self, position: Position) -> Coach:
        from advisor.games.insecta import coach

        return coach.Coach(position)

    def draw(self, position: Position) -> RenderableType:
        from advisor.games.insecta.text.drawing import draw

        return draw(position)

    def threat_list(self, position: Position) -> list[dict[str, Any]]:
        return [{"kind": kind, "text": text} for kind, text in table.threats(position)]

    def findings(self, position: Position) -> dict[str, Any]:
        return {"points": position.points}

    def explain(self, position: Position, advice: Advice) -> RenderableType:
        from advisor.games.insecta.text.explanation import explain

        return explain(position, advice)

    def stand_ins_used(self, position: Position, plan: Plan) -> list[Value]:
        return stand_ins_used(position, plan)
