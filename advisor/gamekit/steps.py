"""The limit on a list of steps, and how a fault says which of them it is in."""

from collections.abc import Sequence

from advisor.base.errors import InputError

MAX_STEPS = 5000  # a whole game takes some hundreds


def check_step_count(steps: Sequence[str]) -> None:
    if len(steps) > MAX_STEPS:
        raise InputError(f"at most {MAX_STEPS} steps can be played at once")


def step_key(number: int, text: str) -> str:
    return f'step {number}, "{" ".join(text[:60].split())}"'
