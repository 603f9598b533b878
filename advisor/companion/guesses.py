"""The guesses that a table leans on, and the owner's answers: each is confirmed, retyped or dropped."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from advisor.base.errors import InputError
from advisor.cards.box import Box
from advisor.cards.values import Card, Reading, Value
from advisor.companion.saved.history import History
from advisor.gamekit.companion import Cardboard
from advisor.protocol import Position
from advisor.text.sentences import sentence

HOW = '"yes 2" confirms one, and "yes" the rest. "2 TEXT" retypes one as printed. "drop 2" leaves a card to you.'
_BY_HAND = "by hand"


class Guess(NamedTuple):
    """A row of the screen. One that is settled keeps its place and its number."""

    group: str
    title: str  # empty where the words say what they are about
    words: str
    state: Literal["open", "confirmed", "dropped"]
    droppable: bool
    label: str  # of the field in which it is retyped
    text: str  # that field's at first


class Answer(NamedTuple):
    cards: Sequence[Card]
    dropped: bool = False  # so the cards hold for this game only
    settings: Sequence[str] = ()  # the corrections that give a card on the table its printed name
    words: str = ""  # how a retyped one was read


def is_real(history: History) -> bool:
    return history.log.header.doubted and history.log.header.mode != "practice"


def is_due(history: History) -> bool:
    """Whether the screen has to come before any advice."""
    if history.guesses_seen or not is_real(history) or any(each.entry.kind == "steps" for each in history.timeline):
        return False
    return history.position.result == "playing" and bool(_cardboard(history, history.position))


def listed(history: History, position: Position) -> list[Guess]:
    rows = []
    for group, title, value, _ in _cardboard(history, position):
        words = _words(history, value)
        droppable = _reading(history.first_box, *_card(value, _BY_HAND)).understood
        state: Literal["open", "confirmed", "dropped"] = "open" if value.source == "stand-in" else "confirmed"
        if value.text == _BY_HAND:
            state, words = "dropped", "Played by hand: no plan uses it."
        rows.append(Guess(group, title, words, state, droppable, value.label, "" if title else value.text))
    return rows


def read_answer(history: History, position: Position, line: str) -> Answer:
    """``yes``, ``yes 2 3``, ``drop 2`` or ``2 TEXT``. The number may come before "yes" or "drop" too."""
    rows, line = _cardboard(history, position), re.sub(r"(?i)^([0-9]+) +(y|yes|drop)$", r"\2 \1", line)
    word, _, rest = " ".join(line.split()).partition(" ")
    confirms, drops = word.casefold() in ("y", "yes"), word.casefold() == "drop"
    numbered = {str(number): row for number, row in enumerate(rows, 1)}
    numbers = rest.replace(",", " ").split() if confirms or drops else [word]
    if not (rest or confirms) or not set(numbers) <= numbered.keys():
        raise InputError(f"the guesses are numbered from 1 to {len(rows)}. {HOW}")
    chosen = [numbered[number] for number in dict.fromkeys(numbers)]
    if confirms:
        first = {(each.key, each.name): each.text for each in history.timeline[0].box.listing}
        cards = []
        for _, _, value, holders in chosen or [row for row in rows if row.value.source == "stand-in"]:
            text = first.get((value.key, value.name), value.text) if value.text == _BY_HAND else value.text
            cards.append(_card(value, text, holders))
        return Answer(cards)
    if drops:
        cards = [_card(row.value, _BY_HAND) for row in chosen]
        if not all(_reading(history.first_box, *card).understood for card in cards):
            raise InputError("the advisor cannot play without that one; retype it, or leave it unconfirmed")
        return Answer(cards, dropped=True)
    ((_, title, value, holders),) = chosen
    reading = history.now.box.reading(value.key, rest if title else _bare(history, value, rest))
    if value.name and "=" not in rest and reading.name.casefold() not in rest.casefold().split(":")[:-1]:
        reading = history.now.box.reading(*_card(value, rest))
    if not reading.understood:
        raise InputError(reading.faults)
    new = replace(value, name=value.name and reading.name, text=reading.text)
    settings = [each.replace("{}", reading.name) for each in holders if new.name != value.name]
    return Answer([_card(new, new.text, holders)], settings=settings, words=_words(history, new))


def lacking(box: Box, cards: Sequence[Card]) -> list[Card]:
    """To enter a card that the owner has already would add a copy of it."""
    own = {(value.key, value.line) for value in box.listing if value.source == "mine"}
    return [card for card in cards if (card.key, re.sub(r" x[0-9]+$", "", card.text)) not in own]


def _cardboard(history: History, position: Position) -> list[Cardboard]:
    """Less what was known when the game began."""
    known = {(each.key, each.name) for each in history.timeline[0].box.listing if each.source != "stand-in"}
    return [each for each in history.companion.cardboard(position) if (each.value.key, each.value.name) not in known]


def _card(value: Value, text: str, holders: Sequence[str] = ()) -> Card:
    """In as many copies as the table shows. The box may have no more."""
    copies = sum(each.count("{}") for each in holders)
    return Card(value.key, replace(value, text=text).line + f" x{copies}" * (copies > 1))


def _bare(history: History, value: Value, typed: str) -> str:
    """The value in a sentence as it is printed, or in one that has no word that the screen's would lack."""
    box = history.now.box
    sections = (key for key in box.schema.parts if box.is_section(key) and key not in box.decks)
    for section, title in ((key, title) for key in sections for title in box.schema.titles(key) or [""]):
        printed = box.schema.printed(section, title, typed)
        changed = [each for each in printed.values if each.key == value.key or each.text != box.values[each.key][0]]
        if printed.understood and [each.key for each in changed] == [value.key]:
            return changed[0].text

    def words(text: str) -> set[str]:
        return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())}

    for text in (typed.rpartition(" costs ")[2].rstrip("."), " ".join(re.findall("[0-9]+", typed))):
        reading = box.reading(value.key, text)
        if reading.understood and words(typed) <= words(_words(history, replace(value, text=reading.text))):
            return text
    return typed


def _words(history: History, value: Value) -> str:
    return _reading(history.first_box, value.key, value.line).words or sentence(history.game.view.claim(value))


@lru_cache(maxsize=256)
def _reading(box: Box, key: str, line: str) -> Reading:
    return box.reading(key, line)
