"""The errors that bad input raises. Each carries every fault that was found, in words for the player."""

from collections.abc import Iterable
from dataclasses import dataclass

from advisor.base.printing import harmless


@dataclass(frozen=True)
class Fault:
    key: str  # where it is: "shuttle.hull", "step 2", a path; empty for the input as a whole
    message: str

    def __str__(self) -> str:
        return harmless(f"{self.key}: {self.message}" if self.key else self.message)


class InputError(ValueError):
    """Input that cannot be used. The command line prints its faults and exits with status 2."""

    def __init__(self, faults: str | Fault | Iterable[Fault]) -> None:
        if isinstance(faults, str):
            faults = Fault("", faults)
        self.faults = (faults,) if isinstance(faults, Fault) else tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class MalformedStepError(InputError):
    """The text is not a step of this game."""


class IllegalStepError(InputError):
    """The step is well formed, but the rules do not allow it now."""


class AmbiguousStepError(InputError):
    """The text fits more than one legal step."""
