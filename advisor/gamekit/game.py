"""The parts of ``advisor.protocol.Game`` that are alike in every game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from advisor.base.seeds import SEEDS
from advisor.gamekit.keys import Faults
from advisor.gamekit.position import BasePosition

if TYPE_CHECKING:
    from rich.console import RenderableType

    from advisor.protocol.advice import Advice, Plan
    from advisor.protocol.box import Value

P = TypeVar("P", bound=BasePosition)


class Options(NamedTuple):
    """Those of ``Game.new``."""

    seed: int
    crew: Sequence[str] | int | None
    difficulty: str | None
    variants: Sequence[str]
    layout: str | None
    hull: int | None
    setup: bool


class BaseGame(ABC, Generic[P]):
    """The protocol documents the methods that have no docstring here.

    A ``catalog`` is whatever the game's ``CatalogLoader`` takes, so it may also be one in memory.
    """

    name: str
    title: ClassVar[str]
    takes: ClassVar[tuple[str, ...]] = ()  # which of "crew", "difficulty", "variant", "layout" and "hull"

    @abstractmethod
    def read(self, document: Mapping[str, Any], catalog: Any = None) -> P: ...

    @abstractmethod
    def deal(self, options: Options, catalog: Any) -> P:
        """``new``, which has checked the seed, and refuses the options that the game does not take."""

    @abstractmethod
    def draw(self, position: P) -> RenderableType: ...

    @abstractmethod
    def threat_list(self, position: P) -> list[dict[str, Any]]:
        """Unless the game has its own ``threats``, each has a sentence under "text"."""

    @abstractmethod
    def explain(self, position: P, advice: Advice) -> RenderableType: ...

    @abstractmethod
    def stand_ins_used(self, position: P, plan: Plan) -> Sequence[Value]:
        """The catalog's guesses that the plan depends on."""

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
        catalog: Any = None,
    ) -> P:
        faults = Faults()
        given = {"crew": crew, "difficulty": difficulty, "variant": variants or None, "layout": layout, "hull": hull}
        for key, value in given.items():
            if value is not None and key not in self.takes:
                faults.add(key, f"{self.title} has no such option")
        if not (isinstance(seed, int) and 0 <= seed < SEEDS):
            faults.add("seed", f"needs a whole number from 0 to {SEEDS - 1}")
            seed = 0  # so that the other options are still checked
        with faults.at(""):
            position = self.deal(Options(seed, crew, difficulty, variants, layout, hull, setup), catalog)
        faults.raise_any()
        return position

    def guide(self, position: P) -> Callable[[bytes], int]:
        """The engine lists the move of a fixed, sensible rule first."""
        return lambda state: position.referee.legal(state)[0]

    def threats(self, position: P) -> RenderableType:
        from advisor.text.layout import page

        return page(threat["text"] for threat in self.threat_list(position))

    def findings(self, position: P) -> dict[str, Any]:
        return {}

    def stand_ins(self, position: P, plan: Plan) -> list[dict[str, Any]]:
        return [
            {"key": value.key, "label": value.label, "text": value.text, "command": value.command}
            for value in self.stand_ins_used(position, plan)
        ]
