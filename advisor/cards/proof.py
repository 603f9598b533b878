"""A pasted box as its owner proofreads it: each card's reading, and the catalog that saving them would give."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import islice, product
from typing import NamedTuple
from zlib import crc32

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up
from advisor.cards import edits
from advisor.cards.box import Box
from advisor.cards.dress import Printed
from advisor.cards.layout import cut
from advisor.cards.schema import CardText, Schema, as_cards
from advisor.cards.values import Reading, Value
from advisor.text.sentences import count

MAX_PASTE = 512 << 10  # a whole box takes about 10 KB
_FULL = "your earlier cards leave no room for it; have this text replace them, or take one out"
STATES = ("unread", "story", "doubtful", "read", "left out")  # in the order of the table


class Choice(NamedTuple):
    """What the owner has said of a row."""

    text: str | None = None  # the card typed again
    section: str | None = None
    flavour: tuple[str, ...] = ()  # the sentences that are no rules
    out: bool = False


@dataclass(frozen=True)
class Row:
    index: int  # its place in the text
    key: int  # of its choice, which stays while other cards are edited
    card: Printed
    reading: Reading
    choice: Choice
    assumed: tuple[str, ...] = ()  # but for the defaults that are said once for its deck

    @property
    def is_read(self) -> bool:
        return self.reading.understood and not self.choice.out

    @property
    def reason(self) -> str:
        return "; ".join(map(str, self.reading.faults))

    @property
    def stories(self) -> tuple[str, ...]:
        """The sentences that only the owner can call flavour."""
        return tuple(self.reading.line[part.start : part.end] for part in self.reading.parts if part.story)

    @property
    def state(self) -> str:
        if not self.is_read:
            return "left out" if self.choice.out else "story" if self.stories else "unread"
        return "doubtful" if self.reading.set_aside or self.assumed else "read"

    @property
    def name(self) -> str:
        named = re.match(r"([^:=\n.,0-9]{2,40})(:| [-=\u2013\u2014] )", "" if self.is_read else self.card.text)
        return self.reading.name or self.card.title or (named[1].strip() if named else "")


class Proof:
    """The paste is laid over the owner's earlier cards, so that reading it again changes nothing.

    A pasted card takes the place of an earlier one of its name. A deck that repeats half of the earlier cards, or is
    whole, is a corrected one: its counts hold, and its new cards displace the earlier ones that are most like them.
    """

    def __init__(self, box: Box, text: str, choices: Mapping[int, Choice], anew: bool = False) -> None:
        """``anew`` drops all of the earlier cards of each deck that the text has."""
        self.before, self.text, self.choices, self.anew = box, text, choices, anew
        self._decks: dict[str, list[CardText]] = {}
        self._values: dict[str, str] = {}
        self._seen: Counter[Printed] = Counter()
        once, self._times = _repeated(text)
        rows = [self._row(index, card) for index, card in enumerate(cut(box.schema, once))]
        if not rows:
            raise InputError("the text has no cards; put each deck's cards under its name")
        for deck in list(self._decks):
            self._lay_over(deck, rows)
        shared = Counter((row.card.section, each) for row in rows if row.is_read for each in row.reading.assumed)
        self._defaults = {each: many for each, many in shared.items() if many > 1}
        own = (tuple(each for each in row.reading.assumed if shared[row.card.section, each] == 1) for row in rows)
        self.rows = [replace(row, assumed=assumed) for row, assumed in zip(rows, own, strict=True)]

    def choosing(self, index: int, choice: Choice) -> "Proof":
        return Proof(self.before, self.text, {**self.choices, self.rows[index].key: choice}, self.anew)

    def saved_in(self, box: Box) -> Box:
        """For the catalog as it is when the owner agrees."""
        return self.after if box.own == self.before.own else Proof(box, self.text, self.choices, self.anew).after

    @cached_property
    def after(self) -> Box:
        return edits.with_entries(self.before, self._decks, self._values)

    @property
    def in_order(self) -> list[Row]:
        return sorted(self.rows, key=lambda row: STATES.index(row.state))

    @property
    def has_earlier(self) -> bool:
        return any(row.card.section in self.before.own.decks for row in self.rows)

    def notes(self) -> Iterator[str]:
        """What holds for more than one row: the usual defaults, what saving takes out, and totals that are off."""
        if self._times > 1:
            yield f"The whole text is there {self._times} times, and is counted once."
        for (deck, default), many in self._defaults.items():
            yield f"{deck}, {many} cards: {default}"
        read = Counter(row.card for row in self.rows if row.is_read and row.name)
        for deck, many in Counter(card.section for card in read if read[card] > 1).items():
            if deck in self.before.decks:
                yield f"{deck}: the text has {count(many, 'card')} more than once, and each time counts as a copy."
        named = dict.fromkeys((row.card.section, row.name) for row in self.rows if row.is_read and row.name)
        for (section, name), (deck, cards) in product(named, self.before.own.decks.items()):
            if (deck, name) not in named and any(card.is_named(name) for card in cards):
                yield f"{section}: you have {name} under {deck} too."
        for each in edits.difference(self.before.listing, self.after.listing):
            if each.source == "mine":
                yield f"This takes out your earlier {each.key}: {each.line}" + f" x{each.copies}" * (each.copies > 1)
        yield from (f"That makes {total}." for total in edits.slips(self.before, self.after))

    def values(self, row: Row) -> list[Value]:
        """What a row that is read adds."""
        deck, reading = row.card.section, row.reading
        if deck in self.before.decks:
            return [self.before.card_value(deck, CardText(reading.name, reading.text), row.card.copies or 1)]
        return [each for key, _ in reading.values for each in self.after.listing if each.key == key]

    def by_hand(self, row: Row) -> str | None:
        """The line that enters it as a card that the table resolves, if there can be such a one."""
        text = self.before.schema.by_hand(row.card, row.reading)
        line = f"{row.name} = {text}" if row.card.section in self.before.decks else f"{row.name}: {text}"
        return text and line + f" x{row.card.copies}" * ((row.card.copies or 1) > 1)

    def words(self, row: Row) -> str:
        """In phrases, if the game has no plain words."""
        values = (f"{key} = {text}" for key, text in row.reading.values)
        return row.reading.words or row.reading.text or "; ".join(values) or "It changes nothing."

    def _row(self, index: int, card: Printed) -> Row:
        self._seen[card] += 1
        key = crc32(ascii((card, self._seen[card])).encode())
        box, choice = self.before, self.choices.get(key, Choice())
        section = (
            look_up("deck", choice.section, {key: key for key in box.schema.parts}) if choice.section else card.section
        )
        if section and (choice.text is not None or section != card.section):
            card = box.schema.undressed(section, card.source if choice.text is None else choice.text)
        text = card.text
        for sentence in choice.flavour:
            text = re.sub(r"\s+".join(map(re.escape, sentence.rstrip(".").split())) + r"[.!?]*", "", text, count=1)
        known = (*self._decks.get(section, ()), *box.known(section))
        reading = _read(box.schema, card._replace(text=text.strip()), known)
        assumed = (*reading.assumed, *filter(None, [card.doubt]))
        reading = replace(reading, set_aside=(*choice.flavour, *reading.set_aside), assumed=assumed)
        if reading.understood and not choice.out:
            try:
                self._take(section, reading, card.copies or 1)
            except InputError as error:
                reading = replace(reading, problem=str(error))
        return Row(index, key, card, reading, choice)

    def _take(self, section: str, reading: Reading, copies: int) -> None:
        if section in self.before.decks:
            deck = [*self._decks.get(section, ()), *as_cards(reading, copies)]
            self.before.check_deck(section, deck, "leave another card out, or mend a count")
            self._decks[section] = deck
            return
        values = {key: self.before.canonical(key, text) for key, text in reading.values}
        if twice := [key for key in values if self._values.get(key, values[key]) != values[key]]:
            raise InputError(f'an earlier card gives {twice[0]} as "{self._values[twice[0]]}"; leave one of them out')
        self._values |= values

    def _lay_over(self, deck: str, rows: list[Row]) -> None:
        box, pasted, own = self.before, self._decks[deck], [row for row in rows if row.card.section == deck]
        earlier = [] if self.anew else box.own.decks.get(deck, [])
        others, new = edits.lacking(earlier, pasted), edits.lacking(pasted, earlier)
        # A nameless card that is there already keeps its name.
        for card in (Counter(earlier) - Counter(pasted) - Counter(others)).elements():
            if card.name and CardText("", card.text) in pasted:
                pasted[pasted.index(CardText("", card.text))] = card
        whole = sum(row.card.copies or 1 for row in own if not row.choice.out) >= box.decks[deck]
        others = [card for card in others if not any(each.is_named(card.name) for each in pasted)]
        # One that the text has under its name, and that is not read now, was mended the last time.
        mended = [card for card in others if any(card.is_named(row.name) for row in own)]
        if whole or not new or 2 * (len(others) - len(mended)) <= len(earlier):
            renamed = {card.text for card in new}
            others = [card for card in others if card not in pasted and (card in mended or card.text not in renamed)]
            others.sort(key=lambda card: -(card in mended) or max((_likeness(card, each) for each in new), default=0))
            for card in [card for card in reversed(others) if not card.name][: sum(not card.name for card in new)]:
                others.remove(card)
            while others and not box.fits(deck, [*others, *pasted]):
                others.pop()
        for row in reversed(own if others else ()):
            if row.is_read and not box.fits(deck, [*others, *pasted]):
                del pasted[-(row.card.copies or 1) :]
                rows[row.index] = replace(row, reading=replace(row.reading, problem=_FULL))
        room = box.decks[deck] - len(box.schema.filled(deck, [*others, *pasted]))
        for row in (row for row in own if room > 0 and row.is_read and row.card.copies is None):
            card = CardText(row.reading.name, row.reading.text)  # it corrects all the copies of its name
            more = sum(each.is_named(card.name) for each in box.schema.shipped[1][deck]) - pasted.count(card)
            pasted += [card] * more
        self._decks[deck] = earlier if Counter(earlier) == Counter([*others, *pasted]) else [*others, *pasted]


def _repeated(text: str) -> tuple[str, int]:
    """The text without its repeats, if several lines were pasted more than once, and how often they are there."""
    letters = "".join(text.split())
    period = (letters * 2).find(letters, 1)
    end = next(islice(re.finditer(r"\S", text), period, None), None) if period > 0 else None
    once = text[: end.start()] if end else text
    return (once, len(letters) // period) if end and once.strip().count("\n") > 1 else (text, 1)


@lru_cache(maxsize=2048)  # each choice of the owner's has the whole text read again
def _read(schema: Schema, card: Printed, known: tuple[CardText, ...]) -> Reading:
    return schema.read(card, known)


def _likeness(one: CardText, other: CardText) -> float:
    return SequenceMatcher(None, fold(one.line), fold(other.line)).ratio()
