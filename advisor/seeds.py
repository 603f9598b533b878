"""The seeds that users give, or leave to chance."""

import random

from advisor.errors import Fault, InputError

SEEDS = 1 << 64  # the compiled code takes 64 bits


def seed_or_random(seed: int | None) -> int:
    """A drawn seed is short enough to type again."""
    return random.getrandbits(31) if seed is None else seed


def check_seed(seed: int) -> None:
    if not 0 <= seed < SEEDS:
        raise InputError(Fault("seed", f"needs a whole number from 0 to {SEEDS - 1}"))
