"""What else a game can do. Each game declares one ``Capabilities``, and nothing is found in any other way."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from advisor.gamekit.fields import P
from advisor.gamekit.playing import ArenaTable, Playout
from advisor.network.recipe import Recipe
from advisor.search.agent import Agent
from advisor.search.budget import Clock

if TYPE_CHECKING:  # a game without a network need not load one
    from advisor.network.files import WeightsFiles

Seat = Callable[[Any], Agent]  # gives an agent for a position


@dataclass(frozen=True)
class Training(Generic[P]):
    """For ``advisor train``. The engine must have ``describe`` and ``use_network``."""

    table: Callable[[int, Any], P]  # for self-play, from a seed and a catalog: in any setting that is to be served
    # Plays one of the games to which the odds are fitted. Returns the kind of its table, and its end.
    calibration_game: Callable[[int, Any, Seat, Clock], tuple[str, P]]
    from_scratch: Recipe
    tuning: Recipe  # for fitting the shipped network to an owner's catalog
    weights: "WeightsFiles"


class Roles(NamedTuple):
    """For ``advisor crew``. A player is dealt a colour, and chooses one of its Roles."""

    colours: Callable[[Any], dict[str, str]]  # of a catalog's Roles, in turn order
    guessed: Mapping[str, str]  # the catalog's name for each colour that the rulebook does not give


@dataclass(frozen=True)
class InventedBoxes(Generic[P]):
    """For ``advisor arena --box``."""

    invent: Callable[[int], Mapping[str, Any]]  # from a seed, the keys of a catalog file
    in_sight: Callable[[Mapping[str, Any]], Mapping[str, Any]]  # those of them that a table sees before it plays
    # Plays a game that was dealt from the latter with `setup`, while its cards come from the whole box.
    play_untold: Callable[[P, Mapping[str, Any], int, Seat, Clock], tuple[P, Playout]]


@dataclass(frozen=True)
class HiddenMap(Generic[P]):
    """For ``advisor odds``."""

    terrains: Callable[[Any], Sequence[str]]  # of a catalog
    odds: Callable[[P, str, str | None, int], tuple[dict[str, Any], Any]]  # by rules, terrain and seed: JSON, and a map
    guesses: Callable[[P], tuple[int, int]]  # the right ones, and all, since the game was dealt or read


class Seats(ABC, Generic[P]):
    """For a game whose seats know different things. A seat goes by its ``colour``, and None is an onlooker.

    A saved position may hold every seat's secrets, and then no seat is given it whole.
    """

    @abstractmethod
    def seats(self, position: P) -> Sequence[str]:
        """Empty if this position keeps no secret from whoever sees it."""

    @abstractmethod
    def has_secrets(self, position: P) -> bool:
        """Whether anything lies face down now."""

    @abstractmethod
    def awaited(self, position: P) -> Sequence[str]:
        """The seats that have something to enter now. They may do so in any order."""

    @abstractmethod
    def chosen(self, position: P) -> Sequence[str]:
        """Those that have laid a choice face down in this turn. A correction may give it back."""

    @abstractmethod
    def seen_by(self, position: P, colour: str | None) -> P:
        """It has moves, and awaits an answer, only if the seat has something to enter."""

    @abstractmethod
    def before_step(self, position: P, step: str) -> P:
        """What the seat that took this step knew when it chose it."""

    @abstractmethod
    def own_steps(self, position: P, colour: str | None, texts: Sequence[str]) -> Sequence[str]:
        """In full. Raises ``InputError`` for a step that is not this seat's to enter."""

    @abstractmethod
    def line_for(self, line: str, after: P, now: P, colour: str | None) -> str:
        """An entry of the log, which led to ``after``, less what the seat may not know ``now``."""

    @abstractmethod
    def handed_over(self, position: P, seat: str) -> tuple[str, list[str]]:
        """Of one seat's position: the ``set`` that changes to the named seat or the next, and the turn's open steps."""


class GroupMemory(ABC, Generic[P]):
    """Keeps what a table has come to know for the same group's next game. Positions are as an onlooker sees them.

    Each method says what the players should know, and raises ``InputError`` if nothing could be kept. An ``entry`` is
    a name for one ``set`` of one saved game, which starts with that game's name.
    """

    @abstractmethod
    def subjects(self, before: P, after: P, setting: str) -> frozenset[Hashable]:
        """What a ``set`` speaks of, and to which group. Of two that share none, the order does not matter."""

    @abstractmethod
    def replayed(self, was: P, became: P, now: P, setting: str) -> dict[str, Any] | None:
        """The table after a ``set`` that read the store, if it is entered again at ``now``. None for any other ``set``.

        It brings what it brought the first time, whatever the store has come to hold.
        """

    @abstractmethod
    def check_amendment(self, amended: P, later: Iterable[P], setting: str) -> None:
        """For a ``set`` in place of an entry. It must not read back what the tables from that one on have stored."""

    @abstractmethod
    def follow(self, before: P | None, after: P, game: str) -> Iterable[str]:
        """Adds what play has shown between two tables, or since before that game's start. It overrules nothing."""

    @abstractmethod
    def state(self, before: P, after: P, setting: str, entry: str, ahead_of: Container[str] = ()) -> Iterable[str]:
        """Keeps what ``set SETTING`` has said, in place of what any game said earlier.

        It counts as said no later than the entries that it is ``ahead_of``, which have been taken back.
        """

    @abstractmethod
    def is_news(self, now: P, setting: str) -> bool:
        """For a ``set`` that leaves the table as it is: whether it would change the store."""

    @abstractmethod
    def take_back(self, after: P, entry: str) -> None:
        """Puts back what that entry replaced, unless another has changed the same thing since."""

    @abstractmethod
    def received(self, any_table: P, name: str, text: str) -> tuple[str, Callable[[], object] | None]:
        """For a store's file in a backup: what becomes of it, and the function that saves it, if it adds anything."""

    @abstractmethod
    def watch(self, tables: Iterable[P], undoing: bool) -> Callable[[], Iterable[str]]:
        """Returns a function that says how the stores of these tables' groups have changed since, all in all."""


@dataclass(frozen=True)
class Capabilities(Generic[P]):
    # A script of good habits for a table, with no search. The engine lists the move of a fixed, sensible rule first.
    guide: Callable[[P], Callable[[bytes], int]] = lambda position: lambda state: position.referee.legal(state)[0]
    training: Training[P] | None = None
    roles: Roles | None = None
    hard_set: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # its hardest options, by name
    invented_boxes: InventedBoxes[P] | None = None
    arena_tables: Mapping[str, ArenaTable] = field(default_factory=dict)  # in place of the usual agents
    hidden_map: HiddenMap[P] | None = None
    seats: Seats[P] | None = None
    memory: GroupMemory[P] | None = None
