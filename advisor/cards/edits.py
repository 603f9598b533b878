"""The edits that an owner can make. Each takes a box and returns another, or raises ``InputError``."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from advisor.base.errors import Fault, InputError
from advisor.base.names import fold
from advisor.cards.box import Box
from advisor.cards.file import leaves, nested
from advisor.cards.schema import REPLACES, CardText
from advisor.cards.values import Card, Total, Value


def entries(box: Box) -> dict[str, Any]:
    """What the owner has entered, by key."""
    return {key: given for key, given in leaves(box.overlay(), lambda _: False) if box.key(key)}


def enter(box: Box, key: str, text: str) -> Box:
    """Sets a value, adds a card to a deck, or sets the values that a card such as a Role's gives."""
    try:
        if box.is_section(key) and key not in box.decks:
            if (reading := box.reading(key, text)).faults:
                raise InputError(reading.faults)
            return with_entries(box, {}, dict(reading.values))
        return _with(box, entries(box) | {key: box.entered(key, text)})
    except InputError as error:
        raise InputError(Fault(key, str(fault)) for fault in error.faults) from None


def correct(box: Box, value: Value, text: str) -> Box:
    """Puts a card in the place of one copy of another, whether that is the owner's or a stand-in."""
    own = box.own.decks.get(value.key, [])
    old = next((card for card in own if card.line == value.line and value.source == "mine"), None)
    kept = with_entries(box, {value.key: [*(Counter(own) - Counter([old] if old else [])).elements()]}, {})
    cards = [*enter(kept, value.key, text).own.decks[value.key]]
    if len(cards) > len(others := kept.own.decks.get(value.key, [])) and not cards[-1].is_named(value.name or ""):
        replaced = old.replaces if old else value.line
        cards[len(others) :] = (card._replace(replaces=replaced) for card in cards[len(others) :])
    return with_entries(box, {value.key: cards}, {})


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
            for line in [each for each in own[value.key] if each.partition(REPLACES)[0] == value.line][: value.copies]:
                own[value.key].remove(line)
        elif value.source == "mine":
            del own[value.key]
    return _with(box, own)


class Clash(NamedTuple):
    """An entry of another owner's that was not taken."""

    key: str
    theirs: str
    mine: str  # empty if the deck has no room

    @property
    def words(self) -> str:
        kept = f'yours stays, "{self.mine}"' if self.mine else "the deck has no room for it"
        return f'{self.key}: "{self.theirs}" was not taken; {kept}'


def merge(box: Box, other: Box) -> tuple[Box, list[Clash]]:
    """Adds what the other has and this one lacks. Where they differ, this one's stays."""
    mine = other.own.values | box.own.values
    clashes = [Clash(key, text, mine[key]) for key, text in other.own.values.items() if mine[key] != text]
    decks = {deck: list(box.own.decks.get(deck, ())) for deck in other.own.decks}
    for deck, cards in decks.items():
        for card in (Counter(other.own.decks[deck]) - Counter(cards)).elements():
            if (nameless := card._replace(name="")) in cards and not any(
                each.is_named(card.name) and each.text != card.text for each in cards
            ):
                cards[cards.index(nameless)] = card  # it gains its name
        own = cards.copy()
        for card in lacking(other.own.decks[deck], own):
            namesakes = [each for each in own if each.is_named(card.name)]
            if namesakes and all(each.text != card.text for each in namesakes):
                clashes.append(Clash(deck, card.line, namesakes[0].line))
            elif box.fits(deck, [*cards, card]):
                cards.append(card)
            else:
                clashes.append(Clash(deck, card.line, ""))
    return with_entries(box, decks, mine), list(dict.fromkeys(clashes))


def lacking(cards: Sequence[CardText], others: Sequence[CardText]) -> list[CardText]:
    """The copies that the others lack. A card is the same if its text is, unless the two have different names."""
    left, spare = list(cards), list(others)
    for nameless in (False, True):
        for card in left.copy():
            twins = (each for each in spare if each.text == card.text)
            same = [
                each
                for each in twins
                if fold(each.name) == fold(card.name) or (nameless and "" in (each.name, card.name))
            ]
            if same:
                left.remove(card)
                spare.remove(same[0])
    return left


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


def gains(before: Box, after: Box) -> Iterator[str]:
    """In words."""
    for each in difference(after.listing, before.listing):
        name, words = each.name if each.key in after.decks else each.label, after.words(each) or each.text
        yield f"{name}: " * bool(name) + words.rstrip(".") + f" (x{each.copies})" * (each.copies > 1)


def slips(before: Box, after: Box) -> list[Total]:
    """The totals that an edit has put out of step with the real box."""
    totals = zip(after.totals(), before.totals(), strict=True)
    return [total for total, earlier in totals if total.found not in (total.expected, earlier.found)]


def with_entries(box: Box, decks: Mapping[str, Sequence[CardText]], values: Mapping[str, str]) -> Box:
    """With these in place of what the owner has under their keys."""
    return _with(box, entries(box) | {deck: list(map(str, cards)) for deck, cards in decks.items()} | dict(values))


def _with(box: Box, own: Mapping[str, Any]) -> Box:
    return box.with_overlay(nested(own))


def with_cards(box: Box, cards: Sequence[Card]) -> Box:
    for card in cards:
        box = enter(box, *card)
    return box
