"""What a game at the table teaches the owner's catalog."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.base.names import fold
from advisor.cards.box import Box
from advisor.cards.edits import with_cards
from advisor.cards.values import Card, Reading
from advisor.companion.entries import read_card
from advisor.companion.replies import Note
from advisor.companion.saved.history import History, Timeline
from advisor.games.owners_catalog import OwnersCatalog


def add_to_catalog(owner: OwnersCatalog, cards: Sequence[Card]) -> list[Note]:
    """For cards that this game has taken in already, so a failure is only a note. None if it has them."""
    return edit_catalog(owner, lambda box: with_cards(box, cards))[0]


def edit_catalog(
    owner: OwnersCatalog, change: Callable[[Box], Box], done: str = "Kept in your catalog."
) -> tuple[list[Note], tuple[Box, Box] | None]:
    """Also gives the catalog before and after."""
    if owner.path is None:
        return [Note("That holds for this game only, since it is played with the reference catalog.")], None
    try:
        before, after = owner.edit(change)
    except InputError as error:
        return [Note(f"That holds for this game, but your catalog was not changed: {error}", warning=True)], None
    return [Note(done)] * (before.overlay() != after.overlay()), (before, after)


def left_in_catalog(owner: OwnersCatalog, before: Timeline, history: History) -> list[Note]:
    """For each ``card`` entry that the game has lost, and whose card or value the owner's catalog still has."""
    kept, notes = {line for moment in history.timeline for line in moment.entry.lines}, []
    for moment in (moment for moment in before if moment.entry.kind == "card" and owner.path):
        for line in set(moment.entry.lines) - kept:
            with suppress(InputError):
                read = moment.box.reading(*(card := read_card(moment.box, line)))
                listed = (each for each in owner.read().listing if each.key == card.key and each.source == "mine")
                if any(each.text == read.text for each in listed):
                    way_on = worded("`advisor cards reset` takes it out", "The menu leads to the catalog")
                    notes.append(Note(f'Your catalog still has "{line}". {way_on}.'))
    return notes


def echoes(readings: Iterable[Reading]) -> list[Note]:
    return [Note(f"Read as: {reading.words}") for reading in readings if reading.words]


def in_words(owner: OwnersCatalog, card: Card) -> str:
    reading = owner.reference.reading(*card)
    return ": ".join(filter(None, (reading.name, reading.words))) if reading.words else card.text


def new_cards(history: History, owner: OwnersCatalog) -> list[Card]:
    """The cards that this game has shown, less those that the owner's catalog has or has no room for."""
    if history.log.header.seed is not None or owner.path is None:
        return []  # a practice game's cards are not the owner's
    moments = history.timeline
    turn_ends = {moment.entry.turn: moment for moment in moments}.values()
    shown = history.companion.cards_shown([history.position_at(moment) for moment in (moments[0], *turn_ends)])
    if history.log.header.mode == "position":  # a file may be a sample, so only what was typed counts
        given = history.companion.cards_shown([history.position_at(moments[0])])
        shown = list((Counter(shown) - Counter(given)).elements())
    box = owner.read_to_edit()
    known = [value for value in box.listing if value.source != "stand-in" for _ in range(value.copies)]
    room = Counter(box.decks) - Counter(value.key for value in known if value.source == "mine")
    new = []
    for card in shown:
        with suppress(InputError):
            name, _, text = card.text.rpartition("=")
            text = box.canonical(card.key, text)
            same = [value for value in known if (value.key, value.text) == (card.key, text)]
            # Two cards by hand have one text, so only their names tell them apart.
            same = [value for value in same if "by hand" not in text or fold(name) in ("", fold(value.name or name))]
            if same:
                known.remove(same[0])
            elif room[card.key] > 0:
                room[card.key] -= 1
                names = {value.name for value in box.listing if value.text == text and value.source == "mine"}
                is_known = not name and len(names) == 1 and all(names)  # one more copy of a card that has a name
                new.append(Card(card.key, f"{names.pop()} = {card.text}") if is_known else card)
    return new
