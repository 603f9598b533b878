"""The variants, and what they do to the Shuttle and the Alert deck."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum

from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.games.dangerous_planet.codes import Deck

OPENING_ALERTS = 5
HULL_MARKERS = 4
FRAGILE_HULL = 3  # the most that a fragile Shuttle has
COLOURS = (Deck.YELLOW, Deck.ORANGE, Deck.RED)


class Variant(StrEnum):
    KOYASHI_BARU = "koyashi-baru"
    UNENDING_BUGS = "unending-bugs"
    GET_TO_THE_SHUTTLE = "get-to-the-shuttle"
    FRAGILE_SHUTTLE = "fragile-shuttle"
    QUICK_GAME = "quick-game"
    ADVANCED_QUICK_GAME = "advanced-quick-game"
    ANY_ROLE = "any-role"
    SINGLE_PLAYER = "single-player"


def read_variant(name: str) -> Variant:
    return look_up("variant", name, {variant.value: variant for variant in Variant})


def combine(variants: Iterable[Variant]) -> tuple[Variant, ...]:
    """The variants in one order, or an error if they do not go together."""
    chosen = set(variants)
    if {Variant.QUICK_GAME, Variant.ADVANCED_QUICK_GAME} <= chosen:
        raise InputError("quick-game and advanced-quick-game do not combine: only red Alerts would be left to play")
    return tuple(sorted(chosen))


def most_hull(variants: Collection[Variant]) -> int:
    return FRAGILE_HULL if Variant.FRAGILE_SHUTTLE in variants else HULL_MARKERS


def trim_deck(box: Sequence[int], variants: Collection[Variant]) -> tuple[int, ...]:
    """How many of the box's yellow, orange and red Alerts are in play."""
    yellow, orange, red = box
    if Variant.ADVANCED_QUICK_GAME in variants:
        yellow = min(yellow, OPENING_ALERTS)
    return yellow, 0 if Variant.QUICK_GAME in variants else orange, red


def bottom_of_deck(deck: Sequence[int], left: int) -> tuple[int, ...]:
    """The colours of the last ``left`` cards of a deck."""
    return tuple(max(0, min(deck[colour], left - sum(deck[colour + 1 :]))) for colour in COLOURS)


def colour_at(left: Sequence[int], place: int) -> Deck:
    """The colour of the Alert that has ``place`` others above it."""
    return next((colour for colour in COLOURS if place < sum(left[: colour + 1])), Deck.RED)
