"""Checking the types that a program passes to the Python API."""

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
