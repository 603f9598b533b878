"""The edits that an owner can make. Each takes a box and returns another, or raises ``InputError``."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from advisor.base.errors import Fault, InputError
from advisor.cards.box import Box
from advisor.cards.file import leaves, nested
from advisor.cards.values import Card, Value


def entries(box: Box) -> dict[str, Any]:
    """What the owner has entered, by key."""
    return {key: given for key, given in leaves(box.overlay(), lambda _: False) if box.key(key)}


def enter(box: Box, key: str, text: str) -> Box:
    """Sets a value, or adds a card to a deck."""
    try:
        return _with(box, entries(box) | {key: box.entered(key, text)})
    except InputError as error:
        raise InputError(Fault(key, str(fault)) for fault in error.faults) from None


def confirm(box: Box, values: Iterable[Value]) -> Box:
    """Makes these stand-ins the owner's."""
    own = entries(box)
    for value in values:
        if not value.confirmed and value.key in box.decks:
            own[value.key] = own.get(value.key, []) + [value.line] * value.copies
        elif not value.confirmed:
            own[value.key] = value.text
    return _with(box, own)


def reset(box: Box, values: Iterable[Value]) -> Box:
    """Takes out these entries of the owner's, so that the reference shows through again."""
    own = entries(box)
    for value in values:
        if value.source == "mine" and value.key in box.decks:
            for _ in range(value.copies):
                own[value.key].remove(value.line)
        elif value.source == "mine":
            del own[value.key]
    return _with(box, own)


def merge(box: Box, other: Box) -> tuple[Box, list[str]]:
    """Adds what the other has and this one lacks. Also gives the keys where they differ, and this one was kept."""
    own, theirs = entries(box), entries(other)
    merged = theirs | own
    for deck in own.keys() & theirs.keys() & box.decks.keys():
        merged[deck] = own[deck] + list((Counter(theirs[deck]) - Counter(own[deck])).elements())
    return _with(box, merged), [key for key in theirs if key not in box.decks and merged[key] != theirs[key]]


def revert(box: Box, before: Box, after: Box) -> Box:
    """Takes back the edit from ``before`` to ``after``, and leaves whatever another program has entered since."""
    own, old, new = entries(box), entries(before), entries(after)
    for key in old | new:
        if key in box.decks:
            now, was, became = (Counter(each.get(key, ())) for each in (own, old, new))
            own[key] = list((now - (became - was) + (was - became)).elements())
        elif own.get(key) == new.get(key):
            own[key] = old.get(key)
    return _with(box, {key: value for key, value in own.items() if value not in (None, [])})


def difference(values: Sequence[Value], others: Sequence[Value]) -> list[Value]:
    """The values and copies that the others lack."""

    def count(each: Sequence[Value]) -> Counter[Value]:
        return Counter({replace(value, copies=1): value.copies for value in each})

    return [replace(value, copies=copies) for value, copies in (count(values) - count(others)).items()]


def _with(box: Box, own: Mapping[str, Any]) -> Box:
    return box.with_overlay(nested(own))


def with_cards(box: Box, cards: Sequence[Card]) -> Box:
    for card in cards:
        box = enter(box, *card)
    return box
