"""The contracts between the layers. This file has what every game gives; ``ext/game.pxd`` is its compiled half."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, Self, runtime_checkable

from advisor.protocol.advice import Advice as Advice
from advisor.protocol.advice import Decision as Decision
from advisor.protocol.advice import Plan as Plan
from advisor.protocol.advice import Stop as Stop

if TYPE_CHECKING:
    from rich.console import RenderableType

    from advisor.ext.game import CompiledGame

Result = Literal["playing", "won", "lost"]

DEFAULT_GAME = "dangerous-planet"

# None is the owner's catalog, "reference" the shipped one alone, and anything else the path of a catalog file.
CatalogChoice = str | Path | None


class Calibration(NamedTuple):
    """How far a game's search values can be trusted, in log-odds. The defaults are guesses.

    Any game may have one as its ``calibration``, and so may a position, whose own then counts. Positions may also have
    a ``time_left``, from 1 at the start of a usual game to 0, and an ``is_short`` for a variant with fewer turns.
    """

    # For a search value p, the log-odds of really winning are low_slope * log(p) - high_slope * log(1 - p) + shift.
    low_slope: float = 1.0
    high_slope: float = 1.0
    shift: float = 0.0
    value_error: float = 0.25  # the standard error that all plans of a position share
    noise: float = 0.15  # that of one plan with no visits against its rivals, in the search's own log-odds
    progress_per_log_odds: float = 0.05
    # The value is that of quick play, and the advice plays better for as long as the game lasts. So the shift grows by
    # `time_left` times (early_shift + effort_slope * log(simulations / 1000)).
    early_shift: float = 0.0
    effort_slope: float = 0.0
    tail: float = -10.0  # below these log-odds, the slope is at least 1
    short_shift: float = 0.0  # added to early_shift in a short game, which leaves better play less room to tell


class Position(Protocol):
    """One table, as far as its players know it. It never changes: ``apply`` returns another."""

    @property
    def game(self) -> Game: ...

    @property
    def pending(self) -> str:
        """What the table waits for: "action", "override", "choice", the kind of a reveal, or "none"."""

    @property
    def result(self) -> Result: ...

    @property
    def ending(self) -> str | None:
        """Why the game was won or lost, in a few words such as "Shuttle destroyed". None while it goes on."""

    @property
    def notes(self) -> Sequence[str]:
        """What the player should know about how the position was read, such as a history that does not add up."""

    def moves(self) -> list[str]:
        """Every legal next step. While a reveal is pending, the ones that the catalog thinks possible."""

    def apply(self, *steps: str) -> Self:
        """Plays the steps, or raises ``InputError``."""

    def document(self) -> dict[str, Any]:
        """The position file's keys, in the canonical form: equal tables give equal documents."""

    def text(self) -> str:
        """The position file."""

    # The bridge to the search, which knows a state as bytes and a move as an integer.

    @property
    def engine(self) -> CompiledGame:
        """A later position may have another, which plays alike and whose odds are newer."""

    @property
    def state(self) -> bytes: ...

    def with_state(self, state: bytes) -> Self:
        """The position of another state of the same engine."""

    def decision(self) -> Decision:
        """The kind of decision that is pending. Without one, raises an ``InputError`` that says what to enter."""

    def read_plan(self, steps: Sequence[str]) -> list[int]:
        """The engine's moves for a player's own plan, skipped choices included. A plan holds no reveals."""

    def spell(self, moves: Sequence[int]) -> list[str]:
        """Steps that make ``apply`` play exactly these moves."""

    def idea(self, moves: Sequence[int]) -> Hashable:
        """Equal for plans that a player would call the same idea: reordered, or different only in small things."""

    def opposite(self, moves: Sequence[int]) -> list[int] | None:
        """The plan up to its override decision, with that decision reversed; None if it has no such alternative."""


@runtime_checkable
class Arranged(Protocol):
    """More of a position, whose table can be drawn as its players laid it out. That is no part of its document."""

    @property
    def arrangement(self) -> str:
        """Empty for the usual one."""

    def arranged(self, arrangement: str) -> Self: ...


class Game(Protocol):
    """A game: its files, its set-up and its look."""

    @property
    def name(self) -> str:
        """As in a position file's ``game`` key."""

    def read(self, document: Mapping[str, Any], catalog: CatalogChoice = None) -> Position:
        """Checks a parsed position file, and raises ``InputError`` with all of its faults."""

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
        catalog: CatalogChoice = None,
    ) -> Position:
        """Deals a game, for named Roles or a number of random ones. With ``setup``, the opening choices are open.

        ``engine.deal(state, seed)`` with the same seed goes on turning the same shuffled decks.
        """

    def guide(self, position: Position) -> Callable[[bytes], int]:
        """A script of good habits, with no search and no network: its move for any decision at this table."""

    def draw(self, position: Position) -> RenderableType:
        """The table, in 80 columns."""

    def threats(self, position: Position) -> RenderableType:
        """What happens if nobody acts."""

    def threat_list(self, position: Position) -> list[dict[str, Any]]:
        """``threats`` for JSON."""

    def findings(self, position: Position) -> dict[str, Any]:
        """More keys for the JSON of ``show`` and ``advise``: what has been inferred about hidden things."""

    def stand_ins(self, position: Position, plan: Plan) -> list[dict[str, Any]]:
        """For JSON: the stand-in values that the plan uses, each with the command that corrects it."""

    def explain(self, position: Position, advice: Advice) -> RenderableType:
        """The advice in plain words."""


@runtime_checkable
class LearningGame(Game, Protocol):
    """A game with Roles to choose among and a value network, as ``advisor crew`` and ``advisor train`` need."""

    @property
    def calibration(self) -> Calibration: ...

    def role_colours(self, catalog: CatalogChoice = None) -> dict[str, str]:
        """Every Role in turn order, with its colour. A player is dealt a colour, and chooses one of its Roles."""

    def training_game(self, seed: int, catalog: CatalogChoice = None) -> Position:
        """A game for self-play: any crew, map and variant, and now and then a catalog that differs from this one."""

    def weights_file(self, tuned: bool) -> Path:
        """The shipped value network, or where one that is tuned to the owner's catalog belongs."""


@runtime_checkable
class HiddenMap(Game, Protocol):
    """A game with a map to deduce, for ``advisor odds``."""

    def map_odds(
        self, position: Position, *, rules: str, terrain: str | None, seed: int
    ) -> tuple[dict[str, Any], RenderableType]:
        """As JSON, and as a heat map of one terrain or of the likeliest. ``rules`` is "all" or "rulebook"."""

    def terrain_guesses(self, position: Position) -> tuple[int, int]:
        """How many were right, and how many were made, since the game was dealt or read."""


@runtime_checkable
class PlayerCount(Game, Protocol):
    """A game whose number of players is not given by its crew. Its set-up has a question "players"."""

    def with_players(self, count: int) -> Game:
        """The same game, whose ``new`` deals for this many. Raises ``InputError`` if it cannot be played so."""


@runtime_checkable
class NamedChoices(Game, Protocol):
    """A game that tells the shell what to complete."""

    def choices(self, catalog: CatalogChoice = None) -> Mapping[str, Sequence[str]]:
        """The names that its options take, under "crew", "difficulty", "variant", "layout" or "terrain"."""
