"""One game of a run: its set-up, its entrant and its record."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Annotated, Any, NamedTuple

from pydantic import ConfigDict, Field, NonNegativeFloat, NonNegativeInt, PositiveInt, with_config

from advisor.arena.agents import SEER, agent_class
from advisor.base.errors import InputError
from advisor.base.names import look_up, split_list
from advisor.base.options import seed_or_random
from advisor.cards.file import REFERENCE, read_catalog
from advisor.gamekit.capabilities import InventedBoxes
from advisor.gamekit.playing import play_game
from advisor.games import get_game, needed
from advisor.protocol import CatalogChoice, Position
from advisor.search.budget import Budget, Clock

BOXES = ("strange", "known")  # the agent is not told the invented box, or is


@dataclass(frozen=True)
class Setup:
    """What all games of a run share. It holds the catalog itself, since a worker may not have the file."""

    game: str
    seed: int
    options: Mapping[str, Any] = field(default_factory=dict)  # of `Game.new`
    catalog: Mapping[str, Any] | None = None  # None is the reference
    box: str | None = None  # one of BOXES: each game has its own invented one
    hard_set: bool = False  # the games take its settings in turn

    def deck_seed(self, number: int) -> int:
        return self._derive("decks", number)

    def agent_seed(self, number: int) -> int:
        return self._derive("agent", number)

    def _derive(self, purpose: str, number: int) -> int:
        """A one-way hash, so that neither seed follows from the other. 48 bits survive any reader of JSON."""
        return int.from_bytes(hashlib.sha256(f"{purpose} {self.seed} {number}".encode()).digest()[:6])

    @property
    def settings(self) -> Mapping[str, Mapping[str, Any]]:
        """By name, those of the hard set; empty for any other run."""
        return needed(get_game(self.game).capabilities.hard_set, self.game, "hard set") if self.hard_set else {}

    @property
    def inventor(self) -> InventedBoxes[Any]:
        return needed(get_game(self.game).capabilities.invented_boxes, self.game, "invented boxes")

    def deal(self, number: int) -> Position:
        catalog: Any = self.catalog or REFERENCE  # every game also takes an overlay that is in memory
        if self.box:
            box = self.invented_box(number)
            catalog = box if self.box == "known" else self.inventor.in_sight(box)
        settings = [*self.settings.values()] or [self.options]
        options = {"setup": self.box == "strange", "catalog": catalog, **settings[number % len(settings)]}
        position: Position = get_game(self.game).new(seed=self.deck_seed(number), **options)
        return position

    def invented_box(self, number: int) -> Mapping[str, Any]:
        return self.inventor.invent(self._derive("box", number))


def read_setup(
    game: str | None,
    *,
    seed: int | None,
    catalog: CatalogChoice = REFERENCE,
    box: str | None = None,
    hard: bool = False,
    **options: Any,
) -> Setup:
    """From options as ``advisor.new`` takes them. Bad ones raise ``InputError`` here, and not later in a worker."""
    name, crew = get_game(game).name, options.get("crew")
    options["crew"] = tuple(split_list(crew, ",")) if isinstance(crew, str) else crew
    options["variants"] = tuple(split_list(options.get("variants") or (), ","))
    get_game(name).new(seed=seed or 0, catalog=catalog, **options)
    overlay = read_catalog(name, catalog, dict)
    box = box if box is None else look_up("box", box, {each: each for each in BOXES})
    setup = Setup(name, seed_or_random(seed), options, overlay or None, box, hard)
    if setup.settings and any(options.values()):
        raise InputError("the hard set has its own crews, difficulties, variants and layouts; leave those out")
    if box and setup.inventor and overlay:
        raise InputError("give --box or --catalog, not both")
    return setup


class Entrant(NamedTuple):
    agent: str
    budget: Budget = Budget()
    source: str = ""  # the file, for one whose games were played by another build

    def __str__(self) -> str:
        return f"{self.agent} {self.budget}".strip() + f" in {self.source}" * bool(self.source)


class Fixture(NamedTuple):
    """A game to be played."""

    setup: Setup
    entrant: Entrant
    number: int


_Chance = Annotated[float, Field(ge=0, le=1)]


@with_config(ConfigDict(allow_inf_nan=False))
@dataclass(frozen=True)
class Record:
    """A game that has been played, as a line of the run's file has it."""

    agent: str
    seconds: float | None  # its budget
    simulations: int | None
    number: Annotated[NonNegativeInt, Field(alias="game")]
    seed: int  # `advisor new --seed` deals the same opening
    won: bool
    ending: str
    progress: float
    turns: PositiveInt
    seconds_used: NonNegativeFloat  # the agent's own
    simulations_used: NonNegativeInt
    forecasts: tuple[_Chance, ...]  # the win chance shown at each turn's first decision
    guesses: tuple[tuple[int, _Chance], ...] = ()  # a turn, and the chance that a seat gave to what was hidden from it
    terrain_guesses: tuple[NonNegativeInt, NonNegativeInt] = (0, 0)  # on a hidden map: the right ones, and all
    luck: float = 0.0  # in wins; 0 where it cannot be judged

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.agent, Budget(self.seconds, self.simulations))


def play_fixture(fixture: Fixture) -> Record:
    setup, entrant, number = fixture
    position, seed, clock = setup.deal(number), setup.deck_seed(number), Clock(entrant.budget)
    if table := get_game(setup.game).capabilities.arena_tables.get(entrant.agent):
        played = table.play(position, seed, setup.agent_seed(number), clock)
    elif setup.box == "strange":
        kind, box = agent_class(entrant.agent), setup.invented_box(number)
        seeds = count(setup.agent_seed(number))  # the table gets a new agent whenever a card changes its odds
        position, played = setup.inventor.play_untold(
            position, box, seed, lambda table: kind(table, next(seeds)), clock
        )
    else:
        agent = agent_class(entrant.agent)(position, seed if entrant.agent == SEER else setup.agent_seed(number))
        # The seer chooses its luck, and the odds of a hidden map are only sampled.
        judged = entrant.agent != SEER and not get_game(setup.game).capabilities.hidden_map
        played = play_game(position.engine, position.state, seed, agent, clock, position.engine if judged else None)
    final = position.with_state(played.state)
    return Record(
        entrant.agent,
        entrant.budget.seconds,
        entrant.budget.simulations,
        number,
        seed,
        won=final.result == "won",
        ending=final.ending or "",
        progress=round(position.engine.evaluate(played.state)[1], 4),
        turns=played.turns,
        seconds_used=round(clock.total, 6),
        simulations_used=played.simulations,
        forecasts=tuple(round(win, 4) for win in played.forecasts),
        guesses=tuple((turn, round(chance, 4)) for turn, chance in played.guesses),
        terrain_guesses=hidden.guesses(final) if (hidden := get_game(setup.game).capabilities.hidden_map) else (0, 0),
        luck=round(played.luck, 4),
    )
