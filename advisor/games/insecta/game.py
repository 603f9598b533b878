"""Insecta, as the rest of the product sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from advisor.base.errors import Fault, InputError
from advisor.coaching.coach import Coach
from advisor.gamekit.capabilities import Capabilities, HiddenMap, Seat, Training
from advisor.gamekit.game import Game
from advisor.gamekit.playing import play_position
from advisor.games.insecta.catalog import Catalog, load_catalog
from advisor.games.insecta.catalog.box import GAME
from advisor.games.insecta.coach import InsectaCoach
from advisor.games.insecta.codes import MAX_CREW, Deck
from advisor.games.insecta.companion import InsectaCompanion
from advisor.games.insecta.engines import CALIBRATING_SWEEPS, TRAINING_SWEEPS, referee
from advisor.games.insecta.fields import member
from advisor.games.insecta.file.reading import read_document
from advisor.games.insecta.file.writing import PEAK
from advisor.games.insecta.model.grid import NAMES, name, paths
from advisor.games.insecta.position import Position
from advisor.games.insecta.value import WEIGHTS
from advisor.games.insecta.view.map_odds import MapOdds
from advisor.games.insecta.view.table import InsectaView
from advisor.search.budget import Clock

PLAYERS = 2


class Insecta(Game[Position]):
    name = GAME
    title = "Insecta"
    load_catalog = load_catalog
    view = InsectaView()
    companion = InsectaCompanion()

    def lay_out(self, document: Mapping[str, Any], catalog: Catalog) -> Position:
        return Position(catalog, referee(catalog).pack(vars(read_document(document, catalog))))

    def deal(self, catalog: Catalog, seed: int, setup: bool, options: Mapping[str, Any]) -> Position:
        position = self.lay_out(_opening(catalog, seed, options.get("crew", PLAYERS)), catalog)
        return position.with_state(position.referee.deal_all(position.state, seed))

    def options(self, catalog: Any = None) -> Mapping[str, Sequence[str]]:
        loaded = load_catalog(catalog)
        return {"crew": loaded.names(loaded.decks[Deck.CHARACTERS])}

    def coach(self, position: Position) -> Coach[Position]:
        return InsectaCoach(position)

    @cached_property
    def capabilities(self) -> Capabilities[Position]:
        from advisor.games.insecta.guide import Guide
        from advisor.games.insecta.value.curriculum import FROM_SCRATCH, TUNING, training_box

        def table(seed: int, catalog: Any, sweeps: int = TRAINING_SWEEPS) -> Position:
            random = Random(f"curriculum {seed}")
            box = training_box(load_catalog(catalog).box, random)
            return self.new(seed=seed, crew=random.randint(1, MAX_CREW), catalog=Catalog(box, sweeps))

        def calibration_game(seed: int, catalog: Any, seat: Seat, clock: Clock) -> tuple[str, Position]:
            start = table(seed, catalog, CALIBRATING_SWEEPS)  # nearer to the odds of the Paths at a real table
            return "any", play_position(start, seed, seat(start), clock)

        return Capabilities(
            guide=lambda position: lambda state: Guide(position.with_state(state)).move(),
            training=Training(table, calibration_game, FROM_SCRATCH, TUNING, WEIGHTS),
            hidden_map=HiddenMap(
                terrains=lambda catalog: [NAMES[each] for each in load_catalog(catalog).grid.terrains],
                odds=_map_odds,
                guesses=lambda position: (position.now.right_guesses, position.now.guesses),
            ),
        )


def _map_odds(position: Position, rules: str, terrain: str | None, seed: int) -> tuple[dict[str, Any], Any]:
    from advisor.games.insecta.view.heat_map import draw_odds

    odds = MapOdds(position, rules, terrain, seed)
    return odds.to_json(), draw_odds(odds)


def _opening(catalog: Catalog, seed: int, crew: Sequence[str] | int) -> dict[str, Any]:
    """A position file's keys. A member of ``crew`` is a Character, with a + before each Gear."""
    random = Random(seed)
    peak = random.choice(list(paths(catalog.grid.board & ~catalog.grid.edge or catalog.grid.board)))
    if not 1 <= (crew if isinstance(crew, int) else len(crew)) <= MAX_CREW:
        raise InputError(Fault("crew", f"needs 1 to {MAX_CREW} players"))
    if isinstance(crew, int):
        decks = (catalog.names(catalog.decks[deck]) for deck in (Deck.CHARACTERS, Deck.GEAR))
        characters, gear = (random.sample(names, len(names)) for names in decks)
        members = [{"character": "".join(characters[at : at + 1]), "gear": gear[at : at + 1]} for at in range(crew)]
    else:
        members = [member(catalog, text) for text in crew]
    return {"explored": {name(peak): PEAK}, "crew": members}
