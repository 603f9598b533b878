"""A picture that data can carry without importing Rich."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import RenderableType


@dataclass(frozen=True)
class Deferred:
    """It is drawn only if a terminal prints it."""

    draw: Callable[[], RenderableType]

    def __rich__(self) -> RenderableType:
        return self.draw()
