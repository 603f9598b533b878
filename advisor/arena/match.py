"""One game of a run: its set-up, its entrant and its record."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple

from advisor.arena.agents import agent_class
from advisor.arena.tables import own_tables
from advisor.base.errors import InputError
from advisor.base.names import look_up, split_list
from advisor.base.seeds import seed_or_random
from advisor.cards.file import REFERENCE, read_catalog
from advisor.gamekit.playing import play_game
from advisor.games import get_game
from advisor.games.players import game_for
from advisor.protocol import CatalogChoice, HiddenMap, Position
from advisor.protocol.agents import Played
from advisor.protocol.clock import Allowance, Clock
from advisor.protocol.unknown_box import StrangeBoxes

__all__ = ["Entrant", "Fixture", "Played", "Record", "Setup", "play_fixture", "play_game", "read_setup"]

BOXES = ("strange", "known")  # the agent is not told the invented box, or is


@dataclass(frozen=True)
class Setup:
    """What all games of a run share. It holds the catalog itself, since a worker may not have the file."""

    game: str
    seed: int
    crew: tuple[str, ...] | int | None = None
    difficulty: str | None = None
    variants: tuple[str, ...] = ()
    layout: str | None = None
    hull: int | None = None
    catalog: Mapping[str, Any] | None = None  # None is the reference
    players: int | None = None
    box: str | None = None  # one of BOXES: each game has its own invented one
    hard_set: bool = False  # the games take its settings in turn

    def deck_seed(self, number: int) -> int:
        return self._derive("decks", number)

    def agent_seed(self, number: int) -> int:
        return self._derive("agent", number)

    def _derive(self, purpose: str, number: int) -> int:
        """A one-way hash, so that neither seed follows from the other. 48 bits survive any reader of JSON."""
        return int.from_bytes(hashlib.sha256(f"{purpose} {self.seed} {number}".encode()).digest()[:6])

    def options(self, number: int = 0) -> dict[str, Any]:
        if self.hard_set:
            settings = list(hard_set(self.game).values())
            return dict(settings[number % len(settings)])
        return {name: getattr(self, name) for name in ("crew", "difficulty", "variants", "layout", "hull")}

    def deal(self, number: int) -> Position:
        catalog: Any = self.catalog or REFERENCE  # every game also takes an overlay that is in memory
        if self.box == "known":
            catalog = self.invented_box(number)
        options = {"setup": self.box == "strange", **self.options(number)}
        return game_for(self.game, self.players).new(seed=self.deck_seed(number), catalog=catalog, **options)

    def invented_box(self, number: int) -> Mapping[str, Any]:
        return _inventing(self.game).strange_box(self._derive("box", number))


def hard_set(game: str) -> Mapping[str, Mapping[str, Any]]:
    """A game's hardest settings by name, each as arguments for ``Game.new``."""
    settings: Mapping[str, Mapping[str, Any]] = getattr(get_game(game), "hard_set", {})
    if not settings:
        raise InputError(f"{game} has no hard set")
    return settings


def _inventing(name: str) -> StrangeBoxes:
    if not isinstance(game := get_game(name), StrangeBoxes):
        raise InputError(f"{name} has no invented boxes")
    return game


def read_setup(
    game: str | None,
    *,
    seed: int | None,
    crew: str | int | None = None,
    difficulty: str | None = None,
    variants: Sequence[str] = (),
    layout: str | None = None,
    hull: int | None = None,
    catalog: CatalogChoice = REFERENCE,
    players: int | None = None,
    box: str | None = None,
    hard: bool = False,
) -> Setup:
    """From options as ``advisor.new`` takes them. Bad ones raise ``InputError`` here, and not later in a worker."""
    name = get_game(game).name
    roles = tuple(split_list(crew, ",")) if isinstance(crew, str) else crew
    setup = Setup(name, 0, roles, difficulty, tuple(split_list(variants, ",")), layout, hull, players=players)
    game_for(name, players).new(seed=seed or 0, catalog=catalog, **setup.options())
    overlay = read_catalog(name, catalog, dict)
    if hard and hard_set(name) and any(setup.options().values()):
        raise InputError("the hard set has its own crews, difficulties, variants and layouts; leave those out")
    if box is not None and _inventing(name) and overlay:
        raise InputError("give --box or --catalog, not both")
    box = box if box is None else look_up("box", box, {each: each for each in BOXES})
    return replace(setup, seed=seed_or_random(seed), catalog=overlay or None, box=box, hard_set=hard)


class Entrant(NamedTuple):
    agent: str
    budget: Allowance = Allowance()

    def __str__(self) -> str:
        return f"{self.agent} {self.budget}".strip()


class Fixture(NamedTuple):
    """A game to be played."""

    setup: Setup
    entrant: Entrant
    number: int


@dataclass(frozen=True)
class Record:
    """A game that has been played."""

    entrant: Entrant
    number: int
    seed: int  # `advisor new --seed` deals the same opening
    won: bool
    ending: str
    progress: float
    turns: int
    seconds: float  # the agent's own
    simulations: int
    forecasts: tuple[float, ...]  # the win chance shown at each turn's first decision
    guesses: tuple[tuple[int, float], ...] = ()  # a turn, and the chance that a seat gave to what was hidden from it
    terrain_guesses: tuple[int, int] = (0, 0)  # on a hidden map: the right ones, and all


def play_fixture(fixture: Fixture) -> Record:
    setup, entrant, number = fixture
    position, seed, clock = setup.deal(number), setup.deck_seed(number), Clock(entrant.budget)
    if table := own_tables(setup.game).get(entrant.agent):
        played = table.play(position, seed, setup.agent_seed(number), clock)
    elif setup.box == "strange":
        kind, box = agent_class(entrant.agent), setup.invented_box(number)
        seeds = count(setup.agent_seed(number))  # the table gets a new agent whenever a card changes its odds
        position, played = _inventing(setup.game).play_untold(
            position, box, seed, lambda table: kind(table, next(seeds)), clock
        )
    else:
        agent = agent_class(entrant.agent)(position, setup.agent_seed(number))
        played = play_game(position.engine, position.state, seed, agent, clock)
    final = position.with_state(played.state)
    return Record(
        entrant,
        number,
        seed,
        won=final.result == "won",
        ending=final.ending or "",
        progress=round(position.engine.evaluate(played.state)[1], 4),
        turns=played.turns,
        seconds=round(clock.total, 6),
        simulations=played.simulations,
        forecasts=tuple(round(win, 4) for win in played.forecasts),
        guesses=tuple((turn, round(chance, 4)) for turn, chance in played.guesses),
        terrain_guesses=game.terrain_guesses(final) if isinstance(game := final.game, HiddenMap) else (0, 0),
    )
