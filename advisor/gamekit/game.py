"""A game: its files, its deals, and the way to its other contracts. docs/developers/new-game.md builds one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic

from advisor.base.options import SEEDS
from advisor.cards.box import CatalogLoader
from advisor.cards.file import REFERENCE, is_owners
from advisor.coaching.coach import Coach
from advisor.gamekit.capabilities import Capabilities
from advisor.gamekit.companion import Companion
from advisor.gamekit.fields import P
from advisor.gamekit.keys import Faults
from advisor.gamekit.view import View


class Game(ABC, Generic[P]):
    """A ``catalog`` argument is anything that ``load_catalog`` takes; the abstract methods get what it returns."""

    name: ClassVar[str]  # as in a position file's `game` key
    title: ClassVar[str]
    load_catalog: CatalogLoader[Any]
    view: View[P]
    companion: Companion[P]

    @abstractmethod
    def lay_out(self, document: Mapping[str, Any], catalog: Any) -> P:
        """Checks a position file's keys, and raises ``InputError`` with all of its faults."""

    @abstractmethod
    def deal(self, catalog: Any, seed: int, setup: bool, options: Mapping[str, Any]) -> P:
        """A new game with a decision pending, or with ``setup`` before its opening choices.

        ``engine.deal(state, seed)`` with the same seed goes on turning the same shuffled decks.
        """

    def options(self, catalog: Any = None) -> Mapping[str, Sequence[str]]:
        """Those that ``deal`` takes, each with the names to offer for it."""
        return {}

    def coach(self, position: P) -> Coach[P]:
        return Coach(position)

    @property
    def capabilities(self) -> Capabilities[P]:
        """A property, so that advice does not wait for the modules that it names."""
        return Capabilities()

    def read(self, document: Mapping[str, Any], catalog: Any = None) -> P:
        """The stand-ins of an owner's catalog are doubted. The reference, and a catalog in memory, mean just them."""
        position = self.lay_out(document, self.load_catalog(catalog))
        return position.with_doubt() if is_owners(catalog) else position

    def new(self, *, seed: int, setup: bool = False, catalog: Any = None, **options: Any) -> P:
        """An option that is None is left out."""
        faults, given = Faults(), {key: value for key, value in options.items() if value is not None}
        for key, value in given.items():
            if key not in self.options(REFERENCE) and value not in ((), []):
                faults.add(key, f"{self.title} has no such option")
        if not (isinstance(seed, int) and 0 <= seed < SEEDS):
            faults.add("seed", f"needs a whole number from 0 to {SEEDS - 1}")
            seed = 0  # so that the other options are still checked
        with faults.at(""):
            position = self.deal(self.load_catalog(catalog), seed, setup, given)
        faults.raise_any()
        return position
