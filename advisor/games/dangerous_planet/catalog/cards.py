"""The catalog's cards, ready for a game. Each has the ``Value`` that says where it comes from."""

from dataclasses import dataclass

from advisor.cards.values import Value
from advisor.games.dangerous_planet.codes import Deck
from advisor.games.dangerous_planet.model.rules import Role, Tool, Trait
from advisor.games.dangerous_planet.phrases.faces import Face


@dataclass(frozen=True)
class FaceCard:
    """An Alert or a tile. Two may have equal faces, under other names, sources or colours."""

    name: str | None
    face: Face
    deck: Deck
    copies: int
    value: Value


@dataclass(frozen=True)
class ToolCard:
    name: str
    tool: Tool
    by_hand: bool
    value: Value

    @property
    def copies(self) -> int:
        """0 for a stand-in that the owner's cards displaced, which a table may still show."""
        return self.tool.copies


@dataclass(frozen=True)
class RelicCard:
    name: str
    trait: Trait
    copies: int  # 0 once displaced
    by_hand: bool
    value: Value


@dataclass(frozen=True)
class RoleCard:
    name: str
    colour: str
    rank: int
    role: Role  # its trait includes the discounts
    by_hand: bool
    value: Value  # its ability
