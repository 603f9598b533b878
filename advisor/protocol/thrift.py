"""What a game gives so that a plan wastes nothing, even where the evaluation would not mind."""

from typing import Protocol, runtime_checkable


@runtime_checkable
class Thrifty(Protocol):
    """A position that can tell when one later state is at least as good as another by the rules alone."""

    def keeps_more(self, state: bytes, other: bytes) -> bool:
        """Whether the two are alike, except that ``other`` has used something up to no purpose."""
