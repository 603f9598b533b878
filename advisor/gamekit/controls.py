"""Making a line of text by taps, as data for the page."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

BlankKind = Literal["one", "some", "many", "place", "places", "count"]


@dataclass(frozen=True)
class Option:
    text: str  # as it is typed
    label: str
    kind: str = ""
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Blank:
    """A blank that taps fill in.

    It takes "one" of its options, "some" (each at most once, in the order tapped) or "many" (repeats too). The options
    of a "place" or of "places" are tapped on the board, at the place of that name or at the "places" in their details;
    those "with" one are taken along. A "count" runs from ``least`` to ``most``.
    """

    label: str
    kind: BlankKind
    options: Sequence[Option] = ()
    value: Sequence[str] = ()  # what it holds at first
    least: int = 0
    most: int = 99  # of a count, or of the options taken
    joiner: str = " "
    empty: str = "none"  # the text for no option at all
    typed: str = ""  # if an option of the player's own can be typed, the label of its box


@dataclass(frozen=True)
class Builder:
    """A way to make a line of text by taps: each ``{}`` of the template is filled by the next blank."""

    label: str
    template: str
    blanks: Sequence[Blank] = ()
    joiner: str = ""  # if there is one, several builders' lines may be joined with it, as the effects of one card are
    # For a list with a line for each option of the first blank: what the blanks hold in each line that it starts with.
    rows: Sequence[Sequence[Sequence[str]]] | None = None
    prefix: str = ""  # before all of the lines
    field: str = ""  # builders of one field are alternatives, and those of several can all be used at once


def options(given: Iterable[str | Option], kind: str = "") -> list[Option]:
    """Each once. A bare text is its own label."""
    found = (each if isinstance(each, Option) else Option(each, each, kind) for each in given)
    return list({option.text: option for option in found}.values())


def counter(label: str, value: int, most: int, least: int = 0) -> Blank:
    return Blank(label, "count", value=[str(value)], least=least, most=most)
