"""What a program or a user passes: checking its type, and the seed and the cores when they are left out."""

import os
import random
from collections.abc import Collection
from types import UnionType
from typing import NoReturn

from advisor.base.errors import Fault, InputError


class ArgumentTypeError(InputError, TypeError):
    """An argument is not of a type that its function takes."""


def refuse(name: str, value: object, wanted: str) -> NoReturn:
    raise ArgumentTypeError(Fault(name, f"needs {wanted}, not {type(value).__name__} {repr(value)[:60]}"))


def expect(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    if not isinstance(value, kind):
        refuse(name, value, wanted)


def expect_texts(name: str, value: object, wanted: str = "a string, or a list of strings") -> None:
    if not (isinstance(value, Collection) and all(isinstance(each, str) for each in value)):
        refuse(name, value, wanted)


SEEDS = 1 << 64  # the compiled code takes 64 bits


def seed_or_random(seed: int | None) -> int:
    """A drawn seed is short enough to type again."""
    return random.getrandbits(31) if seed is None else seed


def core_count() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
