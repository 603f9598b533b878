"""The seeds that users give, or leave to chance."""

import random

SEEDS = 1 << 64  # the compiled code takes 64 bits


def seed_or_random(seed: int | None) -> int:
    """A drawn seed is short enough to type again."""
    return random.getrandbits(31) if seed is None else seed
